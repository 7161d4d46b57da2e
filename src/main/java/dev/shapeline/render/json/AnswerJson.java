package dev.shapeline.render.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.support.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An answer as one JSON object. Every field is always there, as null when it does not apply. Numbers keep all their
 * digits; one that is not finite is null. It does without data binding, whose loading would delay a short command. Safe on
 * any thread.
 */
public final class AnswerJson {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private AnswerJson() {}

    /** On one line, without its ending. {@code extras} are further top-level fields, written in the order of names. */
    public static String text(Answer answer, Map<String, ?> extras) {
        return new String(bytes(answer, extras), StandardCharsets.UTF_8);
    }

    /** {@link #text} in UTF-8. */
    public static byte[] bytes(Answer answer, Map<String, ?> extras) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
            json.writeStartObject();
            fields(
                    json,
                    answer,
                    "id",
                    "verdict",
                    "label",
                    "cause",
                    "reason",
                    "bin",
                    "recipe",
                    "candidates",
                    "runnerUp");
            fit(json, answer.fit(), extras.keySet());
            field(json, "members", answer.members());
            field(
                    json,
                    "unexplained",
                    answer.heap() == null ? null : answer.heap().unexplained());
            field(json, "algorithm", answer.algorithm());
            fields(json, new TreeMap<>(extras));
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void fit(JsonGenerator json, @Nullable Fit fit, Set<String> replaced) throws IOException {
        Map<String, ? extends @Nullable Object> values = fit == null
                ? Map.of(
                        "sizeChecked",
                        false,
                        "flaws",
                        List.of(),
                        "measurements",
                        List.of(),
                        "correspondences",
                        List.of())
                : Records.components(fit);
        for (String name : List.of(
                "pose",
                "deviation",
                "tolerance",
                "seen",
                "pickPoint",
                "sizeChecked",
                "flaws",
                "measurements",
                "world",
                "correspondences")) {
            if (!replaced.contains(name)) {
                field(json, name, values.get(name));
            }
        }
    }

    private static void fields(JsonGenerator json, Record record, String... names) throws IOException {
        Map<String, @Nullable Object> values = Records.components(record);
        for (String name : names) {
            field(json, name, values.get(name));
        }
    }

    private static void fields(JsonGenerator json, Map<?, ? extends @Nullable Object> values) throws IOException {
        for (Map.Entry<?, ? extends @Nullable Object> one : values.entrySet()) {
            field(json, one.getKey().toString(), one.getValue());
        }
    }

    private static void field(JsonGenerator json, String name, @Nullable Object value) throws IOException {
        json.writeFieldName(name);
        value(json, value);
    }

    private static void value(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Point point) {
            value(json, List.of(point.x(), point.y()));
        } else if (value instanceof Correspondence link) {
            value(json, List.of(link.entryX(), link.entryY(), link.queryX(), link.queryY()));
        } else if (value instanceof Member member) {
            json.writeStartObject();
            fields(json, member, "verdict", "label", "cause", "reason", "entryId", "clearance");
            fit(json, member.fit(), Set.of());
            json.writeEndObject();
        } else if (value instanceof Record record) {
            value(json, Records.components(record));
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            fields(json, map);
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) {
                value(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Enum<?> symbol) {
            json.writeString(symbol.name());
        } else {
            json.writeObject(value instanceof Double number && !Double.isFinite(number) ? null : value);
        }
    }
}
