package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gauge.Gauge;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Unit;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how the limits of one label change. Whatever lets more parts pass is a loss, and so is a limit that looks like a slip. */
public final class LimitChanges {
    /** No drawing allows half or twice a size. A limit in inches, in pixels or without its decimal point is off by more. */
    private static final double FAR = 2;

    /** The same for a tolerance or an error of form, as a share of the part's diameter. */
    private static final double FAR_SHARE = 0.1;

    /** A zone that is carried to another sample keeps its area to this share. */
    private static final double SAME_AREA = 0.05;

    private static final int DIGITS = 6;

    private final String label;
    private final List<String> losses;
    private final List<String> facts;

    LimitChanges(String label, List<String> losses, List<String> facts) {
        this.label = label;
        this.losses = losses;
        this.facts = facts;
    }

    /** What the label loses altogether is left to {@link Findings}. Limits in two units cannot be compared. */
    void compare(List<Shape> were, List<Shape> are) {
        if (Stream.concat(were.stream(), are.stream())
                        .map(Fitter::isScaled)
                        .distinct()
                        .count()
                > 1) {
            return;
        }
        try {
            measures(were, are);
            tolerance(were.get(0), are.get(0));
            zones(were, are);
            rules(were, are);
        } catch (UnusableShapeException leftOut) {
            // The line does not use such an entry, and the review says so.
        }
    }

    private void measures(List<Shape> were, List<Shape> are) {
        Map<String, List<Measure>> old = were.stream()
                .flatMap(sample -> sample.teaching().measures().stream())
                .collect(Collectors.groupingBy(Measure::name));
        Set<String> said = new HashSet<>();
        for (Shape sample : are) {
            for (Measure is : sample.teaching().measures()) {
                List<Measure> before = old.getOrDefault(is.name(), List.of());
                if (before.stream().anyMatch(was -> limits(was, sample).equals(limits(is, sample)))
                        || !said.add(is.name())) {
                    continue;
                }
                if (before.isEmpty()) {
                    facts.add(label + " gains the measure " + is.name() + ": " + limits(is, sample));
                } else {
                    (before.stream().anyMatch(was -> isWider(is, was)) ? losses : facts)
                            .add(label + " will have " + is.name() + " " + limits(is, sample) + ", in place of "
                                    + limits(before.get(0), sample));
                }
                if (sample.camera() == null) {
                    Shape alone = sample.withTeaching(sample.teaching().withMeasures(List.of(is)));
                    Double own = new Gauge(alone, Silhouette.of(alone))
                            .nominal()
                            .get(0)
                            .value();
                    doubt(is, requireNonNull(own), sample).ifPresent(why -> losses.add(is.name() + ": " + why));
                }
            }
        }
    }

    /** Why a measure's limits look like a slip, given its value on a sample. */
    public static Optional<String> doubt(Measure measure, double own, Shape sample) {
        Double min = measure.min();
        Double max = measure.max();
        boolean far = measure.kind().isFormError()
                ? max != null && max > FAR_SHARE * LabelRules.across(sample)
                : measure.kind().isLength()
                        && ((max != null && max > FAR * own) || (min != null && min > 0 && min < own / FAR));
        return far
                ? Optional.of("a limit is far from the part's own " + Numbers.brief(own) + unit(sample)
                        + ", so check its unit and its decimal point")
                : Optional.empty();
    }

    private static boolean isWider(Measure is, Measure was) {
        return requireNonNullElse(is.min(), Double.NEGATIVE_INFINITY)
                        < requireNonNullElse(was.min(), Double.NEGATIVE_INFINITY)
                || requireNonNullElse(is.max(), Double.POSITIVE_INFINITY)
                        > requireNonNullElse(was.max(), Double.POSITIVE_INFINITY);
    }

    /** Such as "7.92 to 8.08 mm". */
    public static String limits(Measure measure, Shape sample) {
        Double min = measure.min();
        Double max = measure.max();
        String unit = measure.kind().isLength() ? unit(sample) : "°";
        if (min == null) {
            return max == null ? "without limits" : "at most " + Numbers.brief(max, DIGITS) + unit;
        }
        return (max == null
                        ? "at least " + Numbers.brief(min, DIGITS)
                        : Numbers.brief(min, DIGITS) + " to " + Numbers.brief(max, DIGITS))
                + unit;
    }

    private void tolerance(Shape was, Shape is) {
        if (!LabelRules.statesTolerance(is) || tolerance(is).equals(tolerance(was))) {
            return;
        }
        boolean far = length(is) > FAR_SHARE * LabelRules.across(is);
        (far || (LabelRules.statesTolerance(was) && length(is) > length(was)) ? losses : facts)
                .add(label + " will have the tolerance " + tolerance(is) + ", in place of " + tolerance(was)
                        + (far ? ". That is over a tenth of the part, so check its unit" : ""));
    }

    private static String tolerance(Shape sample) {
        Double length = sample.teaching().tolerance();
        Double percent = sample.teaching().tolerancePercent();
        return length != null
                ? Numbers.brief(length, DIGITS) + unit(sample)
                : percent != null ? Numbers.brief(percent, DIGITS) + "%" : "the automatic one";
    }

    private static double length(Shape sample) {
        Double length = sample.teaching().tolerance();
        return length != null
                ? length
                : requireNonNull(sample.teaching().tolerancePercent()) / 100 * LabelRules.across(sample);
    }

    /** A zone, wherever it lies. Its area is in the units of its tolerance. */
    private record Patch(@Nullable Double tolerance, double area) {
        static List<Patch> of(List<Shape> samples) {
            return samples.stream()
                    .flatMap(sample -> sample.teaching().zones().stream()
                            .map(zone -> new Patch(
                                    zone.tolerance(),
                                    Math.abs(zone.points().signedArea())
                                            * Math.pow(requireNonNullElse(sample.mmPerUnit(), 1.0), 2))))
                    .toList();
        }

        /** Those of some that are left when each of the others has taken away its like. */
        static List<Patch> without(List<Patch> some, List<Patch> others) {
            List<Patch> left = new ArrayList<>(some);
            others.forEach(other -> left.stream()
                    .filter(one -> Objects.equals(one.tolerance, other.tolerance)
                            && Math.abs(one.area - other.area) <= SAME_AREA * other.area)
                    .findFirst()
                    .ifPresent(left::remove));
            return left;
        }
    }

    private void zones(List<Shape> were, List<Shape> are) {
        List<Patch> before = Patch.of(were);
        List<Patch> after = Patch.of(are);
        Shape sample = are.get(0);
        for (Patch gained : Patch.without(after, before)) {
            Double own = gained.tolerance();
            boolean loose = own == null
                    || own
                            > (LabelRules.statesTolerance(sample)
                                    ? length(sample)
                                    : FAR_SHARE * LabelRules.across(sample));
            (loose ? losses : facts)
                    .add(label + " gains a zone "
                            + (own == null
                                    ? "in which no flaw counts"
                                    : "with the tolerance " + Numbers.brief(own, DIGITS) + unit(sample)));
        }
        for (Patch lost : after.isEmpty() ? after : Patch.without(before, after)) {
            if (lost.tolerance() != null) {
                losses.add(label + " loses a zone with the tolerance " + Numbers.brief(lost.tolerance(), DIGITS)
                        + unit(sample));
            }
        }
    }

    private void rules(List<Shape> were, List<Shape> are) {
        Teaching was = were.get(0).teaching();
        Teaching is = are.get(0).teaching();
        if (is.flippedLabel() != null && !is.flippedLabel().equals(was.flippedLabel())) {
            losses.add("the mirror image of " + label + " will be sorted as " + is.flippedLabel());
        } else if (is.rejectFlipped() && !was.rejectFlipped()) {
            facts.add("the mirror image of " + label + " will be turned away");
        }
        Map<String, Shape> old = were.stream().collect(Collectors.toMap(Shape::id, sample -> sample));
        if (are.stream()
                .anyMatch(sample -> old.containsKey(sample.id()) && isPickedElsewhere(old.get(sample.id()), sample))) {
            facts.add(label + " gets a new pick point");
        }
    }

    private static boolean isPickedElsewhere(Shape was, Shape is) {
        Point pick = is.teaching().pickPoint();
        return pick != null
                && LabelRules.haveSameRings(was, is)
                && !pick.equals(was.teaching().pickPoint());
    }

    /** What follows a length of a sample. */
    public static String unit(Shape sample) {
        return Fitter.isScaled(sample)
                ? " mm"
                : Unit.of(sample, Silhouette.of(sample)).isInPixels() ? " px" : "";
    }
}
