package dev.shapeline.core.match.elastic;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.descriptor.Specimen;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The verdict on a query, with its label and its reason. */
record Decision(
        Verdict verdict, @Nullable String label, @Nullable String reason) {
    /**
     * Judges the best trial.
     *
     * @param recognised whether the outline is within the calibrated limit of the best label
     * @param rival a trial of another label that fits about as well
     */
    static Decision of(Specimen query, Comparison best, Fit fit, boolean recognised, @Nullable Comparison rival) {
        String label = best.label();
        Double tolerance = fit.tolerance();
        boolean tolerated = tolerance != null && fit.deviation().max() <= tolerance;
        if (!recognised && !tolerated) {
            return unknown("unlike anything taught: the nearest is " + label + "; if it is one, teach it as a sample");
        }
        if (!best.sizeFits() && !tolerated) {
            double ratio = StrictMath.exp(LabelSpread.logSize(query) - LabelSpread.logSize(best.entry()));
            return unknown("shaped like " + label + " but " + Math.round(100 * ratio)
                    + "% of its size: check mmPerUnit, or teach this size");
        }
        if (best.turnedAway()) {
            return unknown("a mirror image of " + best.entry().label() + ": turn it over");
        }
        if (rival != null) {
            String reason = label + " and " + rival.label() + " fit about as well: teach more samples of both";
            return new Decision(Verdict.AMBIGUOUS, null, reason);
        }
        if (tolerance != null && !tolerated) {
            String reason = String.format(
                    Locale.ROOT,
                    "deviates from %s by %.3g %s at (%.1f, %.1f), where %.3g is allowed",
                    label,
                    fit.deviation().max(),
                    best.entry().shape().mmPerUnit() == null ? "units" : "mm",
                    fit.deviation().x(),
                    fit.deviation().y(),
                    tolerance);
            return new Decision(Verdict.OUT_OF_TOLERANCE, label, reason);
        }
        return new Decision(Verdict.MATCHED, label, null);
    }

    private static Decision unknown(String reason) {
        return new Decision(Verdict.UNKNOWN, null, reason);
    }
}
