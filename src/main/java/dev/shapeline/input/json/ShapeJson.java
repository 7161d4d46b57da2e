package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.Zone;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
            if (shape.camera() != null) {
                json.writeStringField("camera", shape.camera());
            }
            Capture capture = shape.capture();
            if (capture.capturedAt() != null) {
                json.writeStringField("capturedAt", capture.capturedAt().toString());
            }
            if (!capture.attributes().isEmpty()) {
                json.writeObjectFieldStart("attributes");
                for (Map.Entry<String, String> attribute : capture.attributes().entrySet()) {
                    json.writeStringField(attribute.getKey(), attribute.getValue());
                }
                json.writeEndObject();
            }
            teaching(json, shape.teaching());
            features(json, shape.teaching());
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
        if (teaching.tolerancePercent() != null) {
            json.writeStringField(
                    "tolerance",
                    BigDecimal.valueOf(teaching.tolerancePercent())
                                    .stripTrailingZeros()
                                    .toPlainString() + "%");
        }
        if (teaching.symmetry() != null) {
            json.writeNumberField("symmetry", teaching.symmetry());
        }
        if (teaching.anySize()) {
            json.writeBooleanField("anySize", true);
        }
        if (teaching.ungauged()) {
            json.writeBooleanField("ungauged", true);
        }
        if (teaching.view() != null) {
            json.writeStringField("view", teaching.view());
        }
        if (teaching.pixelsOf() != null) {
            json.writeStringField("pixelsOf", teaching.pixelsOf());
        }
        Tracing tracing = teaching.tracing();
        if (tracing != null) {
            json.writeObjectFieldStart("tracing");
            json.writeStringField("way", tracing.way().word());
            json.writeBooleanField("litField", tracing.litField());
            optional(json, "step", tracing.step());
            optional(json, "glints", tracing.glints());
            if (tracing.camera() != null) {
                json.writeStringField("camera", tracing.camera());
            }
            json.writeEndObject();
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

    private static void features(JsonGenerator json, Teaching teaching) throws IOException {
        if (!teaching.measures().isEmpty()) {
            json.writeArrayFieldStart("measures");
            for (Measure measure : teaching.measures()) {
                json.writeStartObject();
                json.writeStringField("name", measure.name());
                json.writeStringField("kind", measure.kind().word());
                json.writeArrayFieldStart("at");
                for (Point place : measure.at()) {
                    pair(json, place.x(), place.y());
                }
                json.writeEndArray();
                optional(json, "min", measure.min());
                optional(json, "max", measure.max());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        if (!teaching.zones().isEmpty()) {
            json.writeArrayFieldStart("zones");
            for (Zone zone : teaching.zones()) {
                json.writeStartObject();
                json.writeFieldName("points");
                ring(json, zone.points());
                optional(json, "tolerance", zone.tolerance());
                if (zone.tolerance() == null) {
                    json.writeBooleanField("ignore", true);
                }
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    private static void optional(JsonGenerator json, String name, @Nullable Double value) throws IOException {
        if (value != null) {
            json.writeFieldName(name);
            number(json, value);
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
