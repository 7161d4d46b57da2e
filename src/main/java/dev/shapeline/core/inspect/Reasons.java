package dev.shapeline.core.inspect;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Unit;
import dev.shapeline.support.Numbers;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what an inspection found, in words that a line operator can act on. */
public final class Reasons {
    private static final int SIZE_DIGITS = 3;
    private static final int MEASURED_DIGITS = 5;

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
        int more = flaws.size() - 1;
        String count = (flaws.size() == Conformity.MOST_FLAWS ? "at least " : "") + more;
        return flaw(inspection, worst)
                + (more < 1 ? "" : "; and " + count + (more == 1 ? " more flaw" : " more flaws"));
    }

    private static String flaw(Inspection inspection, Conformity.Finding worst) {
        Point at = inspection.query.asSent(inspection.query.boundary.toOriginal.apply(worst.at()));
        String place = "at (" + place(at.x(), inspection) + ", " + place(at.y(), inspection) + ")";
        Numbers.Pair gap =
                Numbers.against(worst.gap() * inspection.template.unit, inspection.template.inUserUnits(worst.limit()));
        String size = gap.value() + unit(inspection);
        String counts = inspection.holesAgree() ? "" : holes(inspection) + ": ";
        return switch (worst.kind()) {
            case EXTRA_HOLE -> counts + "an extra hole of " + size + " " + place;
            case MISSING_HOLE -> counts + "a hole of " + size + " is missing " + place;
            default ->
                !counts.isEmpty()
                        ? holes(inspection)
                        : (worst.kind() == Flaw.Kind.EXTRA_MATERIAL ? "extra material" : "material missing")
                                + (worst.onHole() ? " at a hole: " : ": ") + size
                                + (worst.stretch() ? " off along a stretch " : " off ") + place
                                + ", where " + gap.limit() + unit(inspection)
                                + " is allowed";
        };
    }

    /** The worst flaw within the entry's zones, for a profile that holds the rest of it to no limit; null if there is none. */
    public static @Nullable String beyondZone(Inspection inspection) {
        Conformity.Finding worst = inspection.template.zones.isEmpty()
                ? null
                : inspection.conformity().worstInZone();
        return worst == null ? null : flaw(inspection, worst);
    }

    /** The measures that failed. */
    public static String measures(Inspection inspection, List<Measurement> failed) {
        return failed.stream()
                .map(one -> one.name() + fault(one, inspection.template.measureNamed(one.name())))
                .collect(Collectors.joining("; "));
    }

    private static String fault(Measurement taken, Measure measure) {
        Double value = taken.value();
        if (value == null) {
            return " cannot be measured: "
                    + switch (measure.kind()) {
                        case PITCH, MAJOR_DIAMETER, MINOR_DIAMETER, PITCH_DIAMETER, STRAIGHTNESS ->
                            "its stretch is cut short, or its thread is missing, damaged or too fine for the camera";
                        default -> "its feature is missing";
                    };
        }
        boolean low = measure.min() != null && value < measure.min();
        Numbers.Pair shown = Numbers.apart(value, requireNonNull(low ? measure.min() : measure.max()), MEASURED_DIGITS);
        return " is " + shown.value() + (low ? ", below" : ", above") + " its limit of " + shown.limit();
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
        return Numbers.brief(value) + unit(inspection);
    }

    /** A part that has an entry's shape, and {@code growth} times its size. */
    public static String wrongSize(Workpiece query, Template entry, double growth) {
        return "the shape of " + entry.specimen.label() + " at "
                + Numbers.apart(100 * growth, 100, SIZE_DIGITS).value() + "% of its size, " + across(query)
                + ": if it is a good part, teach this size or free the entry with gallery resize; if the camera has moved, calibrate it";
    }

    /** A part whose unit does not go with that of the entry that it is nearest to. */
    public static String noScale(Workpiece query, Template entry) {
        Unit seen = query.size.unit();
        Unit taught = entry.size.unit();
        String remedy = taught.equals(Unit.MM)
                ? "give the parts a scale (a calibrated camera, or mmPerUnit), or free the entry with gallery resize"
                : seen.equals(Unit.NONE)
                        ? "send the outline as it was traced or with its pixelGrid, or free the entry with gallery resize"
                        : "teach it from this camera, or " + (seen.equals(Unit.MM) ? "scale or " : "")
                                + "free the entry with gallery resize";
        return "its size cannot be checked: it is " + seen.text() + ", " + across(query)
                + ", and the nearest entry, of " + entry.specimen.label() + ", is " + taught.text() + ": " + remedy;
    }

    public static String ungauged(Inspection inspection) {
        return "the measures or zones of " + inspection.template.specimen.label()
                + " cannot be checked on a part like its sample "
                + inspection.template.specimen.id()
                + ": lay the part as the sample that has them lies, give this sample its own, or teach it as ungauged";
    }

    /** A query's size as it was seen. */
    public static String across(Workpiece query) {
        Unit unit = query.size.unit();
        return Numbers.brief(query.boundary.diameter() * query.size.length())
                + (unit.isInPixels() ? " px" : unit.suffix()) + " across";
    }

    private static String unit(Inspection inspection) {
        return inspection.template.specimen.unit().suffix();
    }

    private static String place(double coordinate, Inspection inspection) {
        return inspection.query.isInPixels() ? Long.toString(Math.round(coordinate)) : Numbers.brief(coordinate);
    }
}
