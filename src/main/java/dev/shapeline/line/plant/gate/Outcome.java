package dev.shapeline.line.plant.gate;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.World;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.support.PlainJson;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An answer or a dead letter on its way out. Whether it is late is asked at the last moment, by {@link #decision}. Immutable. */
public final class Outcome {
    /** Keeps a message within what any MQTT broker takes. */
    private static final int LONGEST_ATTRIBUTES = 8_192;

    private final @Nullable MatchEvent event;
    private final @Nullable DeadLetter letter;
    private final long seenAt;
    private final long expiresAt;
    private final boolean stale;

    /** Exactly one of {@code event} and {@code letter} is given. The times are in milliseconds since 1970. */
    Outcome(@Nullable MatchEvent event, @Nullable DeadLetter letter, long seenAt, long expiresAt, boolean stale) {
        this.event = event;
        this.letter = letter;
        this.seenAt = seenAt;
        this.expiresAt = expiresAt;
        this.stale = stale;
    }

    /** Null for a dead letter. */
    public @Nullable MatchEvent event() {
        return event;
    }

    /** The same outcome when it may have gone out already: late, whatever its age. */
    public Outcome again() {
        return new Outcome(event, letter, seenAt, expiresAt, true);
    }

    /** What a gate is told at a time, in milliseconds since 1970. */
    public Decision decision(long now) {
        boolean late = stale || now > expiresAt;
        return event == null ? decision(requireNonNull(letter), late) : decision(event, late);
    }

    private Decision decision(MatchEvent match, boolean late) {
        Answer answer = match.answer();
        Capture capture = match.capture();
        // The pose of the nearest entry says nothing about a part that was not recognised.
        Fit fit = answer.label() == null ? null : answer.fit();
        World world = fit == null ? null : fit.world();
        return new Decision(
                answer.id(),
                capture.trigger(),
                match.camera(),
                capture.part(),
                capture.parts(),
                answer.verdict().name(),
                answer.label(),
                late ? 0 : answer.bin(),
                late,
                answer.bin(),
                answer.recipe(),
                Objects.toString(answer.cause(), null),
                answer.reason(),
                fit == null ? null : fit.deviation().max(),
                fit == null ? null : fit.tolerance(),
                fit == null ? null : fit.pose().mirrored(),
                world == null ? null : world.x(),
                world == null ? null : world.y(),
                world == null ? null : world.rotationDeg(),
                text(capture.attributes()),
                match.galleryRevision(),
                match.source().partition(),
                match.source().offset(),
                seenAt,
                expiresAt);
    }

    private Decision decision(DeadLetter dead, boolean late) {
        Capture capture = Capture.of(dead.attributes());
        return new Decision(
                dead.id(),
                capture.trigger(),
                capture.camera(),
                capture.part(),
                capture.parts(),
                Decision.DEAD_LETTER,
                null,
                0,
                late,
                0,
                null,
                dead.cause().name(),
                dead.reason(),
                null,
                null,
                null,
                null,
                null,
                null,
                text(capture.attributes()),
                null,
                dead.source().partition(),
                dead.source().offset(),
                seenAt,
                expiresAt);
    }

    private static @Nullable String text(Map<String, String> attributes) {
        String text = attributes.isEmpty() ? null : PlainJson.text(attributes);
        return text == null || text.length() > LONGEST_ATTRIBUTES ? null : text;
    }
}
