package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.input.source.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** What can be saved of a record that is malformed, so that its part is turned away under its own trigger. */
public record Envelope(@Nullable String id, Capture capture) {
    /** Past a fault of syntax only the text is left. A value must be seen to end: half a number is another part's. */
    private static final Pattern TRIGGER =
            Pattern.compile("(?i)\"trigger\"\\s*+:\\s*+(?:\"([^\"\\\\]{1,1000})\"|(-?\\d{1,20})\\s*+[,}])");

    /** Never throws for what the bytes hold. */
    public static Envelope of(byte[] record) {
        try {
            return of(IOUtils.toString(Lines.decode(new ByteArrayInputStream(record))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Envelope of(String record) {
        Map<String, String> fields = new LinkedHashMap<>();
        Map<String, String> attributes = new LinkedHashMap<>();
        try (JsonParser json = Json.FACTORY.createParser(record)) {
            json.disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION.mappedFeature());
            if (json.nextToken() == JsonToken.START_OBJECT) {
                scalars(json, fields, attributes);
            }
        } catch (IOException broken) {
            // What came before the fault has been read.
        }
        Capture capture = Capture.of(attributes).withCamera(fields.get("camera"));
        if (capture.trigger() == null) {
            Matcher found = TRIGGER.matcher(record);
            capture = capture.withTrigger(found.find() ? found.group(found.group(1) == null ? 2 : 1) : null);
        }
        try {
            String time = fields.get("capturedAt");
            capture = time == null ? capture : capture.at(Capture.time(time));
        } catch (IllegalArgumentException unreadable) {
            // The record's own fault names it.
        }
        return new Envelope(fields.get("id"), capture);
    }

    /** Reads an object's plain values, and those of its attributes. */
    private static void scalars(JsonParser json, Map<String, String> values, @Nullable Map<String, String> attributes)
            throws IOException {
        for (JsonToken next = json.nextToken(); next == JsonToken.FIELD_NAME; ) {
            String name = json.currentName();
            JsonToken token = json.nextToken();
            String text = token.isScalarValue() && token != JsonToken.VALUE_NULL ? json.getText() : null;
            if (attributes != null && name.equals("attributes") && token == JsonToken.START_OBJECT) {
                scalars(json, attributes, null);
            } else {
                json.skipChildren();
            }
            // A number is whole only once something follows it.
            next = token.isNumeric() ? json.nextToken() : null;
            if (text != null && text.length() <= Limits.NAME && values.size() < Limits.ATTRIBUTES - 2) {
                values.putIfAbsent(name, text);
            }
            next = next == null ? json.nextToken() : next;
        }
    }
}
