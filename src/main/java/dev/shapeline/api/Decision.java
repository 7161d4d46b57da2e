package dev.shapeline.api;

import dev.shapeline.core.part.Part;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.MatchEvent;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a gate is to do with one physical part, however many frames or cameras saw it.
 *
 * <pre>{@code
 * client.follow(decision -> gate.open(decision.answer().trigger(), decision.bin()));
 * }</pre>
 *
 * <p>{@link #bin} and {@link #label} read the clock at each call. So keep the decision and not the number, and ask at the
 * last moment: a decision that has waited too long in a queue then turns its part away by itself.
 */
public final class Decision {
    private final Outcome outcome;
    private final Answer answer;
    private final InstantSource clock;

    Decision(Outcome outcome, InstantSource clock) {
        MatchEvent event = outcome.event();
        this.outcome = outcome;
        this.answer = new Answer(event != null ? event : MatchEvent.of(Objects.requireNonNull(outcome.letter())));
        this.clock = clock;
    }

    /** As a plain consumer reads it, with no way to tell whether it has been acted on before. */
    static Decision stored(MatchEvent event) {
        return new Decision(new Outcome(event, null, 0, 0, true), InstantSource.system());
    }

    /** As a matcher makes it for its own caller, with no deadline. */
    static Decision timeless(MatchEvent event) {
        return new Decision(new Outcome(event, null, 0, Long.MAX_VALUE, false), InstantSource.system());
    }

    /** {@return where the part is to go, at this moment} It is 0, which turns the part away, once the decision is late. */
    public int bin() {
        return isLate() ? 0 : decidedBin();
    }

    /** {@return the label of a good part, at this moment} It is empty once the decision is late. It needs no recipe. */
    public Optional<String> label() {
        return isLate() ? Optional.empty() : answer.matchedLabel();
    }

    /** {@return whether its deadline has passed, or somebody may have acted on it before} */
    public boolean isLate() {
        return outcome.decision(clock.millis()).late();
    }

    /** {@return the time after which it is late, or 1970 if it never was fresh} Hand it on with a bin that goes to another program. */
    public Instant expiresAt() {
        return Instant.ofEpochMilli(outcome.stale() ? 0 : outcome.expiresAt());
    }

    /** {@return the bin that the recipe gave, late or not} It is for accounts, and never for a gate. */
    public int decidedBin() {
        return answer.event.answer().bin();
    }

    /** {@return what tells this part from all others of its line} A decision that comes again after a crash has the same key. */
    public String key() {
        return answer.event.source().partition() + "@" + answer.event.source().offset();
    }

    /** {@return what was found} A part whose outline got a dead letter is {@link Verdict#INVALID}, with the letter's cause. */
    public Answer answer() {
        return answer;
    }

    /** {@return the number of frames or cameras that it rests on} */
    public int views() {
        return part().map(Part::views).orElse(1);
    }

    /** {@return where a followed part was, and how it moves, in pixels} */
    public Optional<Motion> motion() {
        return part().map(Part::motion)
                .map(m -> new Motion(m.frameNumber(), m.x(), m.y(), m.velocityX(), m.velocityY()));
    }

    /** {@return the same in the coordinates of its camera's calibration} */
    public Optional<Motion> worldMotion() {
        Part.Motion m = part().map(Part::motion).orElse(null);
        return m == null || m.worldX() == null || m.worldY() == null
                ? Optional.empty()
                : Optional.of(
                        new Motion(m.frameNumber(), m.worldX(), m.worldY(), m.worldVelocityX(), m.worldVelocityY()));
    }

    private Optional<Part> part() {
        return Optional.ofNullable(answer.event.part());
    }

    @Override
    public String toString() {
        return (isLate() ? "late, " : "") + "bin " + bin() + " for " + answer;
    }

    /** The centroid of a followed part in one frame, which was taken at the answer's {@code capturedAt}. */
    public static final class Motion {
        private final long frameNumber;
        private final double x;
        private final double y;
        private final @Nullable Double velocityX;
        private final @Nullable Double velocityY;

        private Motion(long frameNumber, double x, double y, @Nullable Double velocityX, @Nullable Double velocityY) {
            this.frameNumber = frameNumber;
            this.x = x;
            this.y = y;
            this.velocityX = velocityX;
            this.velocityY = velocityY;
        }

        /** {@return the number of that frame} */
        public long frameNumber() {
            return frameNumber;
        }

        /** {@return the first coordinate} */
        public double x() {
            return x;
        }

        /** {@return the second coordinate} */
        public double y() {
            return y;
        }

        /** {@return how much x grows in a second, if the frames have times} */
        public Optional<Double> velocityX() {
            return Optional.ofNullable(velocityX);
        }

        /** {@return how much y grows in a second, if the frames have times} */
        public Optional<Double> velocityY() {
            return Optional.ofNullable(velocityY);
        }
    }
}
