package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the good parts that were turned away for their trace, where entries come from photos that are lit from the front. */
final class TracingFaults {
    /** Fewer rejects than so many, or than this share of the good parts, are not worth a change of the light. */
    private static final int FEWEST = 3;

    private static final double LEAST_SHARE = 0.05;

    private @Nullable Tracing tracing;
    private int good;
    private int holes;
    private int outlines;

    void add(Observation seen) {
        Shape entry = seen.entry();
        Tracing own = entry == null ? null : entry.teaching().tracing();
        if (!seen.taught() || own == null || !own.isFrontLit()) {
            return;
        }
        tracing = own;
        good++;
        if (seen.firstRight() && !seen.failsAMeasure()) {
            holes += seen.answer().cause() == Cause.HOLES ? 1 : 0;
            outlines += seen.answer().cause() == Cause.FLAW ? 1 : 0;
        }
    }

    /** Its size is the share of the good parts. */
    Optional<Optics.Finding> finding() {
        if (tracing == null || holes + outlines < Math.max(FEWEST, LEAST_SHARE * good)) {
            return Optional.empty();
        }
        return Optional.of(
                new Optics.Finding(
                        Optics.Pattern.TRACING,
                        (double) (holes + outlines) / good,
                        "Tracing: the photos are lit from the front, and traced " + tracing.description()
                                + ". Good parts were turned away, "
                                + holes + " for holes and " + outlines
                                + " for their outline, as glints, shadows and lint cause."
                                + " --report shows the worst on their photos. Teach more samples in one command, soften the light, or light from behind."));
    }
}
