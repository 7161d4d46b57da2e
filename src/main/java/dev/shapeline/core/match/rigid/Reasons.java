package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Gaps;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Deviation;
import java.math.BigDecimal;
import java.math.MathContext;

/** Says why a part was not matched, in words that a line operator can act on. */
final class Reasons {
    private static final MathContext DIGITS = new MathContext(3);

    private Reasons() {}

    static String ambiguous(String label, String rival) {
        return "fits " + label + " and " + rival + " about equally well: sort it by hand, and run gallery check";
    }

    static String flipped(Inspection trial) {
        return "a mirror image of " + trial.entry.label() + ", which is not accepted flipped: turn it over";
    }

    static String flaw(Inspection trial) {
        if (!trial.holesAgree()) {
            return holes(trial);
        }
        Deviation deviation = Placement.deviation(trial);
        boolean forwards = Placement.isWorstOnQuery(trial);
        Gaps gaps = forwards ? trial.forwards : trial.backwards();
        String kind = gaps.worstOutside == forwards ? "extra material" : "material missing";
        return kind + (gaps.worstOnHole ? " at a hole: " : ": ") + length(deviation.max(), trial) + " off at ("
                + place(deviation.x(), trial) + ", " + place(deviation.y(), trial) + "), where "
                + length(Placement.tolerance(trial), trial) + " is allowed";
    }

    static String unknown(Inspection trial) {
        String label = trial.entry.label();
        double growth = trial.query.size / trial.entry.size;
        if (Math.abs(growth - 1) > 0.01) {
            PoseSearch freed = new PoseSearch(trial.query, trial.entry, true);
            if (freed.gap() < 0.05 && freed.fit().passes()) {
                return "the shape of " + label + " at "
                        + percent(growth / freed.trial().pose.scale())
                        + " of its size: teach this size, or check the calibration";
            }
        }
        double seen = trial.backwards().outlineShare();
        if (seen > 0.9 && !trial.holesAgree() && trial.forwards.outlineShare() > 0.9) {
            return "the outline of " + label + ", but it " + holes(trial);
        }
        if (seen >= 0.6 && trial.forwards.outlineShare() < seen - 0.15) {
            return percent(seen) + " of " + label + " is there, with more attached: parts may be touching";
        }
        return "nothing taught fits: the nearest is " + label + ", with " + percent(seen) + " of its outline found";
    }

    private static String holes(Inspection trial) {
        return "has " + trial.queryHoles + (trial.queryHoles == 1 ? " hole" : " holes") + " where "
                + trial.entry.label() + " has " + trial.entryHoles;
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    private static String place(double coordinate, Inspection trial) {
        return trial.query.boundary.radius() >= 10 ? Long.toString(Math.round(coordinate)) : number(coordinate);
    }

    /** A length in the units of the trial's tolerance. */
    static String length(double value, Inspection trial) {
        return number(value) + (Double.isNaN(trial.entry.size) ? "" : " mm");
    }

    static String number(double value) {
        return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
    }
}
