package dev.shapeline.core.inspect;

import java.math.BigDecimal;
import java.math.MathContext;

/** Says what an inspection found, in words that a line operator can act on. */
public final class Reasons {
    private static final MathContext DIGITS = new MathContext(3);

    private Reasons() {}

    public static String flipped(Inspection inspection) {
        return "a mirror image of " + inspection.template.specimen.label()
                + ", which is not accepted flipped: turn it over";
    }

    public static String flaw(Inspection inspection) {
        if (!inspection.holesAgree()) {
            return holes(inspection);
        }
        Deviation deviation = inspection.deviation();
        boolean forwards = inspection.isWorstOnQuery();
        Gaps gaps = forwards ? inspection.forwards : inspection.backwards();
        String kind = gaps.worstOutside == forwards ? "extra material" : "material missing";
        return kind + (gaps.worstOnHole ? " at a hole: " : ": ") + length(deviation.max(), inspection) + " off at ("
                + place(deviation.x(), inspection) + ", " + place(deviation.y(), inspection) + "), where "
                + length(inspection.limit(), inspection) + " is allowed";
    }

    public static String holes(Inspection inspection) {
        return "has " + inspection.queryHoles + (inspection.queryHoles == 1 ? " hole" : " holes") + " where "
                + inspection.template.specimen.label() + " has " + inspection.entryHoles;
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    /** A length in the units of the inspection's tolerance. */
    public static String length(double value, Inspection inspection) {
        return number(value) + (Double.isNaN(inspection.template.size) ? "" : " mm");
    }

    public static String number(double value) {
        return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
    }

    private static String place(double coordinate, Inspection inspection) {
        return inspection.query.boundary.radius() >= 10 ? Long.toString(Math.round(coordinate)) : number(coordinate);
    }
}
