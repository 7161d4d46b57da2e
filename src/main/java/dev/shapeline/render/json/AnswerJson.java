package dev.shapeline.render.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.camera.World;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measurement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An answer as one JSON object. Every field is always there, as null when it does not apply. Numbers keep all their
 * digits; one that is not finite is null. Safe on any thread.
 */
public final class AnswerJson {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    /** Apart, so that a run without extras never loads data binding. */
    private static final class Extras {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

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
            json.writeStringField("id", answer.id());
            verdict(json, answer.verdict(), answer.label(), answer.cause(), answer.reason());
            json.writeNumberField("bin", answer.bin());
            json.writeStringField("recipe", answer.recipe());
            json.writeArrayFieldStart("candidates");
            for (Candidate candidate : answer.candidates()) {
                candidate(json, candidate);
            }
            json.writeEndArray();
            json.writeFieldName("runnerUp");
            candidate(json, answer.runnerUp());
            fit(json, answer.fit());
            json.writeArrayFieldStart("members");
            for (Member member : answer.members()) {
                json.writeStartObject();
                verdict(json, member.verdict(), member.label(), member.cause(), member.reason());
                json.writeStringField("entryId", member.entryId());
                field(json, "clearance", member.clearance());
                fit(json, member.fit());
                json.writeEndObject();
            }
            json.writeEndArray();
            field(
                    json,
                    "unexplained",
                    answer.heap() == null ? null : answer.heap().unexplained());
            json.writeNumberField("algorithm", answer.algorithm());
            for (Map.Entry<String, ?> extra : new TreeMap<>(extras).entrySet()) {
                json.writeFieldName(extra.getKey());
                json.writeRawValue(Extras.MAPPER.writeValueAsString(extra.getValue()));
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void verdict(
            JsonGenerator json, Verdict verdict, @Nullable String label, @Nullable Cause cause, @Nullable String reason)
            throws IOException {
        json.writeStringField("verdict", verdict.name());
        json.writeStringField("label", label);
        json.writeStringField("cause", cause == null ? null : cause.name());
        json.writeStringField("reason", reason);
    }

    private static void candidate(JsonGenerator json, @Nullable Candidate candidate) throws IOException {
        if (candidate == null) {
            json.writeNull();
            return;
        }
        json.writeStartObject();
        json.writeStringField("entryId", candidate.entryId());
        json.writeStringField("label", candidate.label());
        field(json, "distance", candidate.distance());
        json.writeEndObject();
    }

    private static void fit(JsonGenerator json, @Nullable Fit fit) throws IOException {
        if (fit == null) {
            json.writeNullField("pose");
            json.writeNullField("deviation");
        } else {
            pose(json, fit.pose());
            deviation(json, fit.deviation());
        }
        field(json, "tolerance", fit == null ? null : fit.tolerance());
        field(json, "seen", fit == null ? null : fit.seen());
        json.writeFieldName("pickPoint");
        if (fit == null || fit.pickPoint() == null) {
            json.writeNull();
        } else {
            array(json, fit.pickPoint().x(), fit.pickPoint().y());
        }
        findings(json, fit);
        json.writeArrayFieldStart("correspondences");
        for (Correspondence link : fit == null ? List.<Correspondence>of() : fit.correspondences()) {
            array(json, link.entryX(), link.entryY(), link.queryX(), link.queryY());
        }
        json.writeEndArray();
    }

    private static void findings(JsonGenerator json, @Nullable Fit fit) throws IOException {
        json.writeBooleanField("sizeChecked", fit != null && fit.sizeChecked());
        json.writeArrayFieldStart("flaws");
        for (Flaw flaw : fit == null ? List.<Flaw>of() : fit.flaws()) {
            json.writeStartObject();
            json.writeStringField("kind", flaw.kind().name());
            field(json, "size", flaw.size());
            field(json, "limit", flaw.limit());
            field(json, "x", flaw.x());
            field(json, "y", flaw.y());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("measurements");
        for (Measurement one : fit == null ? List.<Measurement>of() : fit.measurements()) {
            json.writeStartObject();
            json.writeStringField("name", one.name());
            field(json, "value", one.value());
            json.writeBooleanField("ok", one.ok());
            json.writeEndObject();
        }
        json.writeEndArray();
        World world = fit == null ? null : fit.world();
        if (world == null) {
            json.writeNullField("world");
        } else {
            json.writeObjectFieldStart("world");
            field(json, "x", world.x());
            field(json, "y", world.y());
            field(json, "rotationDeg", world.rotationDeg());
            json.writeEndObject();
        }
    }

    private static void pose(JsonGenerator json, Pose pose) throws IOException {
        json.writeObjectFieldStart("pose");
        field(json, "scale", pose.scale());
        field(json, "rotationDeg", pose.rotationDeg());
        field(json, "tx", pose.tx());
        field(json, "ty", pose.ty());
        json.writeBooleanField("mirrored", pose.mirrored());
        json.writeNumberField("symmetry", pose.symmetry());
        json.writeEndObject();
    }

    private static void deviation(JsonGenerator json, Deviation deviation) throws IOException {
        json.writeObjectFieldStart("deviation");
        field(json, "max", deviation.max());
        field(json, "rms", deviation.rms());
        field(json, "x", deviation.x());
        field(json, "y", deviation.y());
        json.writeEndObject();
    }

    private static void field(JsonGenerator json, String name, @Nullable Double value) throws IOException {
        json.writeFieldName(name);
        number(json, value == null ? Double.NaN : value);
    }

    private static void array(JsonGenerator json, double... values) throws IOException {
        json.writeStartArray();
        for (double value : values) {
            number(json, value);
        }
        json.writeEndArray();
    }

    private static void number(JsonGenerator json, double value) throws IOException {
        if (Double.isFinite(value)) {
            json.writeNumber(value);
        } else {
            json.writeNull();
        }
    }
}
