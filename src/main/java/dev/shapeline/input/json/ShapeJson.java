package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Teaching;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Writes shape records that read back equal. */
public final class ShapeJson {
    private ShapeJson() {}

    /** One JSONL record, without its line ending. Fields that are not set are left out. */
    public static String line(Shape shape) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("id", shape.id());
            if (shape.label() != null) {
                json.writeStringField("label", shape.label());
            }
            if (shape.mmPerUnit() != null) {
                json.writeFieldName("mmPerUnit");
                number(json, shape.mmPerUnit());
            }
            if (shape.frame() != null) {
                json.writeFieldName("frame");
                pair(json, shape.frame().width(), shape.frame().height());
            }
            if (shape.grid() != null) {
                json.writeFieldName("pixelGrid");
                pair(json, shape.grid().step(), shape.grid().inset());
            }
            teaching(json, shape.teaching());
            json.writeFieldName("points");
            ring(json, shape.outline());
            if (!shape.holes().isEmpty()) {
                json.writeArrayFieldStart("holes");
                for (Ring hole : shape.holes()) {
                    ring(json, hole);
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void teaching(JsonGenerator json, Teaching teaching) throws IOException {
        if (teaching.tolerance() != null) {
            json.writeFieldName("tolerance");
            number(json, teaching.tolerance());
        }
        if (teaching.rejectFlipped()) {
            json.writeStringField("flipped", "reject");
        }
        if (teaching.flippedLabel() != null) {
            json.writeStringField("flippedLabel", teaching.flippedLabel());
        }
        if (teaching.pickPoint() != null) {
            json.writeFieldName("pickPoint");
            pair(json, teaching.pickPoint().x(), teaching.pickPoint().y());
        }
    }

    private static void ring(JsonGenerator json, Ring ring) throws IOException {
        json.writeStartArray();
        for (int i = 0; i < ring.size(); i++) {
            pair(json, ring.x(i), ring.y(i));
        }
        json.writeEndArray();
    }

    private static void pair(JsonGenerator json, double first, double second) throws IOException {
        json.writeStartArray();
        number(json, first);
        number(json, second);
        json.writeEndArray();
    }

    private static void number(JsonGenerator json, double value) throws IOException {
        if (!Double.isFinite(value)) {
            json.writeNull();
        } else if (Double.compare(value, (int) value) == 0) {
            json.writeNumber((int) value);
        } else {
            json.writeNumber(value);
        }
    }
}
