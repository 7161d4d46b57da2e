package dev.shapeline.line.client;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.World;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.support.PlainJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An answer or a dead letter on its way out. Whether it is late is asked at the last moment, by {@link #decision}. Times
 * are in milliseconds since 1970.
 *
 * @param event null for a dead letter, as {@code letter} is for an answer
 * @param stale whether it is late whatever its age
 */
public record Outcome(
        @Nullable MatchEvent event, @Nullable DeadLetter letter, long seenAt, long expiresAt, boolean stale) {
    /** Keeps a message within what any MQTT broker takes. */
    private static final int LONGEST_OBJECT = 8_192;

    /** The same outcome when it may have gone out already. */
    public Outcome again() {
        return new Outcome(event, letter, seenAt, expiresAt, true);
    }

    /** What a gate is told at a time. */
    public Decision decision(long now) {
        boolean late = stale || now > expiresAt;
        Answer answer = event == null ? null : event.answer();
        Capture capture = event == null ? Capture.of(dead().attributes()) : event.capture();
        Source source = event == null ? dead().source() : event.source();
        int bin = answer == null ? 0 : answer.bin();
        // The pose of the nearest entry says nothing about a part that was not recognised.
        Fit fit = answer == null || answer.label() == null ? null : answer.fit();
        World world = fit == null ? null : fit.world();
        Part part = event == null ? null : event.part();
        Part.Motion motion = part == null ? null : part.motion();
        return new Decision(
                answer == null ? dead().id() : answer.id(),
                capture.trigger(),
                event == null ? capture.camera() : event.camera(),
                capture.part(),
                capture.parts(),
                answer == null ? Decision.DEAD_LETTER : answer.verdict().name(),
                answer == null ? null : answer.label(),
                late ? 0 : bin,
                late,
                bin,
                answer == null ? null : answer.recipe(),
                answer == null ? dead().cause().name() : Objects.toString(answer.cause(), null),
                answer == null ? dead().reason() : answer.reason(),
                fit == null ? null : fit.deviation().max(),
                fit == null ? null : fit.tolerance(),
                fit == null ? null : fit.pose().mirrored(),
                world == null ? null : world.x(),
                world == null ? null : world.y(),
                world == null ? null : world.rotationDeg(),
                text(capture.attributes()),
                event == null ? null : event.galleryRevision(),
                source.partition(),
                source.offset(),
                seenAt,
                expiresAt,
                part == null ? null : part.station(),
                part == null ? null : part.views(),
                motion == null ? null : motion.frameNumber(),
                motion == null ? null : motion.x(),
                motion == null ? null : motion.y(),
                motion == null ? null : motion.velocityX(),
                motion == null ? null : motion.velocityY(),
                motion == null ? null : motion.worldVelocityX(),
                motion == null ? null : motion.worldVelocityY(),
                fit == null ? null : text(values(fit.measurements())));
    }

    private DeadLetter dead() {
        return requireNonNull(letter);
    }

    private static Map<String, @Nullable Double> values(List<Measurement> measurements) {
        Map<String, @Nullable Double> values = new LinkedHashMap<>();
        measurements.forEach(one -> values.put(one.name(), one.value()));
        return values;
    }

    private static @Nullable String text(Map<String, ?> fields) {
        String text = fields.isEmpty() ? null : PlainJson.text(fields);
        return text == null || text.length() > LONGEST_OBJECT ? null : text;
    }
}
