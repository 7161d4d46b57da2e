package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Measurement;
import dev.shapeline.core.geometry.Point;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/** Says what an inspection found, in words that a line operator can act on. */
public final class Reasons {
    private static final MathContext DIGITS = new MathContext(3);
    private static final MathContext MEASURED_DIGITS = new MathContext(5);

    private Reasons() {}

    public static String flipped(Inspection inspection) {
        return "a mirror image of " + inspection.template.specimen.label()
                + ", which is not accepted flipped: turn it over";
    }

    /** The worst flaw, and how many more there are. */
    public static String flaws(Inspection inspection, List<Flaw> flaws) {
        Conformity.Finding worst = inspection.conformity().flaws().stream()
                .findFirst()
                .orElse(inspection.conformity().worst());
        Point at = inspection.query.asSent(inspection.query.boundary.toOriginal.apply(worst.at()));
        String place = "at (" + place(at.x(), inspection) + ", " + place(at.y(), inspection) + ")";
        String size = length(worst.gap() * inspection.template.unit, inspection);
        String counts = inspection.holesAgree() ? "" : holes(inspection) + ": ";
        String what = switch (worst.kind()) {
            case EXTRA_HOLE -> counts + "an extra hole of " + size + " " + place;
            case MISSING_HOLE -> counts + "a hole of " + size + " is missing " + place;
            default ->
                !counts.isEmpty()
                        ? holes(inspection)
                        : (worst.kind() == Flaw.Kind.EXTRA_MATERIAL ? "extra material" : "material missing")
                                + (worst.onHole() ? " at a hole: " : ": ") + size
                                + (worst.stretch() ? " off along a stretch " : " off ") + place
                                + ", where " + length(inspection.template.inUserUnits(worst.limit()), inspection)
                                + " is allowed";
        };
        int more = flaws.size() - 1;
        String count = (flaws.size() == Conformity.MOST_FLAWS ? "at least " : "") + more;
        return what + (more < 1 ? "" : "; and " + count + (more == 1 ? " more flaw" : " more flaws"));
    }

    /** The measures that failed. */
    public static String measures(List<Measurement> failed) {
        return failed.stream()
                .map(one -> one.name()
                        + (one.value() == null
                                ? " cannot be measured: its feature is missing"
                                : " is "
                                        + BigDecimal.valueOf(one.value())
                                                .round(MEASURED_DIGITS)
                                                .toPlainString() + ", outside its limits"))
                .collect(Collectors.joining("; "));
    }

    public static String holes(Inspection inspection) {
        int count = inspection.holes.onQuery;
        return "has " + count + (count == 1 ? " hole" : " holes") + " where " + inspection.template.specimen.label()
                + " has " + inspection.holes.onEntry;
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
        return inspection.query.isInPixels() ? Long.toString(Math.round(coordinate)) : number(coordinate);
    }
}
