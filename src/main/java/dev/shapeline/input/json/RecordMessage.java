package dev.shapeline.input.json;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.source.InputException;
import dev.shapeline.support.TerminalText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One shape record that has come as a message. Even a malformed one has an id and a capture, to be answered under. */
public final class RecordMessage {
    private static final String PLACE = "the record";

    private final String id;
    private final Capture capture;
    private @Nullable Shape shape;
    private @Nullable String fault;

    /** Parses it, in any encoding that JSON may have. */
    public RecordMessage(byte[] message, String defaultId) {
        try {
            shape = parse(message, defaultId);
        } catch (JsonProcessingException e) {
            String at = e.getLocation() == null
                    ? ""
                    : ", line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            fault = TerminalText.line(PLACE + at + ": " + Json.cause(e));
        } catch (IOException | InputException e) {
            fault = TerminalText.line(String.valueOf(e.getMessage()));
        }
        Envelope envelope = shape == null ? Envelope.of(message) : new Envelope(shape.id(), shape.capture());
        id = requireNonNullElse(envelope.id(), defaultId);
        capture = envelope.capture();
    }

    private static Shape parse(byte[] message, String defaultId) throws IOException {
        try (JsonParser json = Json.FACTORY.createParser(message)) {
            json.nextToken();
            Shape read = new RecordParser(json, PLACE).record(defaultId);
            if (read.holes().size() > Limits.HOLES) {
                throw new InputException(PLACE + " has more than " + Limits.HOLES + " holes");
            }
            if (json.nextToken() != null) {
                throw new JsonParseException(json, "more follows the record: send one at a time");
            }
            return read.withTeaching(Teaching.NONE);
        }
    }

    public String id() {
        return id;
    }

    public Capture capture() {
        return capture;
    }

    /** Throws {@link InputException}, naming the cause, when the record is malformed. */
    public Shape shape() {
        if (fault != null) {
            throw new InputException(fault);
        }
        return requireNonNull(shape);
    }
}
