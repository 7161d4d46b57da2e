package dev.shapeline.input.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.support.TerminalText;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One shape record that has come as a message. Its id and capture are read apart from the rest, so that even a
 * malformed record can be answered under its trigger.
 */
public final class RecordMessage {
    private static final String PLACE = "the record";

    private String id;
    private Capture capture = Capture.NONE;
    private @Nullable Shape shape;
    private @Nullable String fault;

    /** Parses it, in any encoding that JSON may have. */
    public RecordMessage(byte[] message, String defaultId) {
        id = defaultId;
        pass(message, this::envelope);
        pass(message, json -> {
            Shape read = new RecordParser(json, PLACE).record(id);
            if (read.holes().size() > Limits.HOLES) {
                throw new InputException(PLACE + " has more than " + Limits.HOLES + " holes");
            }
            shape = read.withTeaching(Teaching.NONE);
            if (json.nextToken() != null) {
                throw new JsonParseException(json, "more follows the record: send one at a time");
            }
        });
    }

    private void pass(byte[] message, IOConsumer<JsonParser> reading) {
        try (JsonParser json = Json.FACTORY.createParser(message)) {
            json.nextToken();
            reading.accept(json);
        } catch (JsonProcessingException e) {
            String at = e.getLocation() == null
                    ? ""
                    : ", line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            fault = TerminalText.line(PLACE + at + ": " + Json.cause(e));
        } catch (IOException | InputException e) {
            fault = TerminalText.line(String.valueOf(e.getMessage()));
        }
    }

    private void envelope(JsonParser json) throws IOException {
        FieldValue value = new FieldValue(json, PLACE);
        boolean isObject = json.currentToken() == JsonToken.START_OBJECT;
        while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
            String field = value.startField();
            switch (json.nextToken() == JsonToken.VALUE_NULL ? "" : field) {
                case "id" -> id = value.name();
                case "attributes" -> {
                    Capture read = value.addedTo(capture);
                    value.require(
                            read.attributes().size() <= Limits.ATTRIBUTES,
                            "an object of at most " + Limits.ATTRIBUTES + " texts");
                    capture = read;
                }
                case "capturedAt" -> {
                    try {
                        capture = value.addedTo(capture);
                    } catch (JsonParseException badTime) {
                        // The second pass reports it. The trigger may yet follow.
                        json.skipChildren();
                    }
                }
                default -> json.skipChildren();
            }
        }
    }

    /** Reads a {@code capturedAt}, or throws {@link InputException}. A number is refused: nothing tells its unit. */
    public static Instant time(String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text);
            if (time.getYear() >= 0 && time.getYear() <= 9999) {
                return time.toInstant();
            }
        } catch (DateTimeParseException e) {
            // The message below says what is expected.
        }
        throw new InputException("capturedAt must be a time with its zone, such as 2026-03-02T08:15:30.250Z, not "
                + InputFile.quote(text));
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
