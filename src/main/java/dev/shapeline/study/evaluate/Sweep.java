package dev.shapeline.study.evaluate;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The faults if every tolerance were multiplied by a factor, worked out from the deviations that were measured. At 1 it
 * is exact. Elsewhere it is an estimate, since another tolerance can also change which candidate comes first.
 */
final class Sweep {
    record Step(double factor, Map<Figure, Rate> rates) {}

    private record Tally(double factor, Faults faults) {}

    private final List<Tally> tallies = DoubleStream.of(0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4)
            .mapToObj(factor -> new Tally(factor, new Faults()))
            .toList();
    private boolean anyTolerance;

    void add(Observation seen) {
        anyTolerance |= !Double.isNaN(seen.strain());
        tallies.forEach(tally -> tally.faults().add(seen, bin(seen, tally.factor())));
    }

    /** Empty when no answer had a tolerance. */
    List<Step> steps(int repeats) {
        return tallies.stream()
                .filter(tally -> anyTolerance)
                .map(tally -> new Step(tally.factor(), tally.faults().rates(repeats)))
                .toList();
    }

    /** A part that was turned away within its tolerance had another fault, and stays turned away. */
    private static @Nullable String bin(Observation seen, double factor) {
        double strain = seen.strain();
        return switch (seen.answer().verdict()) {
            case MATCHED -> factor < 1 && strain > factor ? null : seen.answer().label();
            case OUT_OF_TOLERANCE, UNKNOWN ->
                strain > 1 && strain <= factor && !seen.barredAsFlipped() ? seen.firstLabel() : null;
            case AMBIGUOUS, INVALID -> null;
        };
    }
}
