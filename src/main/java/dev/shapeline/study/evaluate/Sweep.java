package dev.shapeline.study.evaluate;

import dev.shapeline.render.svg.Svg;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The faults at other values of one setting. */
final class Sweep {
    /** The values of the organic profile's caution that are tried. */
    static final List<Double> CAUTIONS = List.of(0.0, 0.5, 1.0, 1.5, 2.0, 3.0);

    /** What is swept. */
    enum Setting {
        /**
         * A factor on every tolerance, worked out from the deviations that were measured. At 1 it is exact. Elsewhere it is an
         * estimate, since another tolerance can also change which candidate comes first.
         */
        TOLERANCE(
                "Tolerance", "sweep", "factor", "Estimated from the measured deviations", "times the taught tolerance"),
        /** Exact, since each part is judged at every value. */
        CAUTION("Caution", "cautionSweep", "caution", "Measured at each value", "caution");

        final String title;
        final String listKey;
        final String valueKey;
        final String method;
        final String axis;

        Setting(String title, String listKey, String valueKey, String method, String axis) {
            this.title = title;
            this.listKey = listKey;
            this.valueKey = valueKey;
            this.method = method;
            this.axis = axis;
        }

        String name(double value) {
            return this == CAUTION ? Svg.figure(value) : value == 1 ? "as taught" : "x " + Svg.figure(value);
        }
    }

    record Step(double value, Map<Figure, Rate> rates) {}

    private record Tally(double value, Faults faults) {}

    private final Setting setting;
    private final List<Tally> tallies;
    private boolean applies;

    Sweep(Setting setting) {
        this.setting = setting;
        List<Double> values =
                setting == Setting.CAUTION ? CAUTIONS : List.of(0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0);
        tallies = values.stream().map(value -> new Tally(value, new Faults())).toList();
    }

    void add(Observation seen) {
        applies |= setting == Setting.CAUTION ? seen.cautions() != null : !Double.isNaN(seen.strain());
        tallies.forEach(tally -> tally.faults()
                .add(
                        seen,
                        setting == Setting.CAUTION
                                ? binAtCaution(seen, tally.value())
                                : binAtTolerance(seen, tally.value())));
    }

    /** Empty when the setting had no part in any answer. */
    List<Step> steps(int repeats) {
        return tallies.stream()
                .filter(tally -> applies)
                .map(tally -> new Step(tally.value(), tally.faults().rates(repeats)))
                .toList();
    }

    private static @Nullable String binAtCaution(Observation seen, double caution) {
        Integer passed = seen.cautions();
        return (passed == null ? seen.accepted() : CAUTIONS.indexOf(caution) < passed) ? seen.firstLabel() : null;
    }

    /** A part that was turned away within its tolerance, or that fails a measure, has another fault and stays turned away. */
    private static @Nullable String binAtTolerance(Observation seen, double factor) {
        double strain = seen.strain();
        return switch (seen.answer().verdict()) {
            case MATCHED -> factor < 1 && strain > factor ? null : seen.answer().label();
            case OUT_OF_TOLERANCE, UNKNOWN ->
                strain > 1 && strain <= factor && !seen.barredAsFlipped() && !seen.failsAMeasure()
                        ? seen.firstLabel()
                        : null;
            case AMBIGUOUS, INVALID -> null;
        };
    }
}
