package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A label's tolerance, flip rule and size rule. Each entry stores its own, and a part passes if any entry lets it. So a sample
 * without them would let parts into the label's bin that its other samples turn away.
 */
final class LabelRules {
    /** Two drawings without a unit that are within this ratio in size are taken to be drawn in the same one. */
    private static final double SAME_UNIT = 1.25;

    /** One sample for each rule that the label has. */
    private final List<Shape> teachers;

    private final boolean acceptsFlipped;

    /** {@code acceptsFlipped} says that the user has lifted the flip rule. */
    LabelRules(List<Shape> samples, boolean acceptsFlipped) {
        Set<Teaching> distinct = new HashSet<>(Set.of(Teaching.NONE));
        this.teachers =
                samples.stream().filter(sample -> distinct.add(of(sample))).toList();
        this.acceptsFlipped = acceptsFlipped;
    }

    /** A sample's rules, without its places. */
    static Teaching of(Shape sample) {
        return sample.teaching()
                .withTracing(null)
                .withView(null)
                .withPickPoint(null)
                .withSymmetry(null)
                .withMeasures(List.of())
                .withZones(List.of());
    }

    static boolean tellsSidesApart(Shape sample) {
        return sample.teaching().rejectFlipped() || sample.teaching().flippedLabel() != null;
    }

    static boolean statesTolerance(Shape sample) {
        return sample.teaching().tolerance() != null || sample.teaching().tolerancePercent() != null;
    }

    static boolean haveSameRings(Shape one, Shape other) {
        return one.outline().equals(other.outline()) && one.holes().equals(other.holes());
    }

    /** A sample with each rule that it does not state: that of the entry that it replaces, or else the label's strictest. */
    Shape passOn(Shape sample, @Nullable Shape replaced) {
        List<Shape> from =
                Stream.concat(Stream.ofNullable(replaced), teachers.stream()).toList();
        Teaching own = sample.teaching();
        if (!statesTolerance(sample)) {
            own = (replaced != null && statesTolerance(replaced) ? List.of(replaced) : teachers)
                    .stream()
                            .filter(LabelRules::statesTolerance)
                            .map(teacher -> withToleranceOf(teacher, sample))
                            .min(Comparator.comparingDouble(taken -> taken.tolerance() != null
                                    ? taken.tolerance()
                                    : requireNonNull(taken.tolerancePercent()) / 100 * across(sample)))
                            .orElse(own);
        }
        Optional<Shape> sided =
                from.stream().filter(LabelRules::tellsSidesApart).findFirst();
        if (sided.isPresent() && !acceptsFlipped && !tellsSidesApart(sample)) {
            own = own.withRejectFlipped(sided.get().teaching().rejectFlipped())
                    .withFlippedLabel(sided.get().teaching().flippedLabel());
        }
        own = own.withAnySize(own.anySize()
                || from.stream().anyMatch(teacher -> teacher.teaching().anySize()));
        return own.equals(sample.teaching()) ? sample : sample.withTeaching(own);
    }

    static Teaching withToleranceOf(Shape teacher, Shape sample) {
        Double length = teacher.teaching().tolerance();
        return length == null
                ? sample.teaching()
                        .withTolerancePercent(requireNonNull(teacher.teaching().tolerancePercent()))
                : sample.teaching().withTolerance(length * unitRatio(teacher, sample));
    }

    /** What turns a limit of one sample into the units of another's. Where they have none in common, their sizes say. */
    static double unitRatio(Shape from, Shape to) {
        if (Fitter.isScaled(from) && Fitter.isScaled(to)) {
            return 1;
        }
        double ratio = across(to) / across(from);
        boolean sameUnit = !Fitter.isScaled(from)
                && !Fitter.isScaled(to)
                && (Math.max(ratio, 1 / ratio) < SAME_UNIT || (Fitter.isTrace(from) && Fitter.isTrace(to)));
        return sameUnit ? 1 : ratio;
    }

    /** Its diameter, in the units of its limits. */
    static double across(Shape shape) {
        Boundary boundary = new Boundary(Silhouette.of(shape));
        return boundary.diameter() * boundary.radius() * requireNonNullElse(shape.mmPerUnit(), 1.0);
    }
}
