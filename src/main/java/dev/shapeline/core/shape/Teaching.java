package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Point;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The facts of a shape that count only on a gallery entry. Places are in the entry's coordinates.
 *
 * @param tolerance the largest deviation allowed: in mm when the entry has {@code mmPerUnit}, else in its units
 * @param tolerancePercent the same as a share of the diameter, where {@code tolerance} is null
 * @param rejectFlipped whether a part that fits only as a mirror image is turned away
 * @param flippedLabel the label for a part that fits only as a mirror image, instead of the entry's own
 * @param pickPoint where a robot should grip the part
 * @param symmetry the order of rotational symmetry to report, instead of the one that is found
 * @param anySize whether a part of this shape fits whatever its size, even where the size is known
 * @param ungauged whether a part like this sample passes although its label's measures cannot be taken of it
 * @param pixelsOf the camera without a scale that has corrected the shape, whose pixels it is therefore in
 * @param tracing how its photo was traced, where it was taught from one
 * @param view the only camera whose contours are held against it; null for any
 */
public record Teaching(
        @Nullable Double tolerance,
        @Nullable Double tolerancePercent,
        boolean rejectFlipped,
        @Nullable String flippedLabel,
        @Nullable Point pickPoint,
        @Nullable Integer symmetry,
        List<Measure> measures,
        List<Zone> zones,
        boolean anySize,
        boolean ungauged,
        @Nullable String pixelsOf,
        @Nullable Tracing tracing,
        @Nullable String view) {

    public static final Teaching NONE = new Teaching(null, false, null, null);

    public Teaching {
        flippedLabel = flippedLabel == null ? null : Shape.composed(flippedLabel);
        view = view == null ? null : Shape.composed(view);
        measures = List.copyOf(measures);
        zones = List.copyOf(zones);
    }

    public Teaching(
            @Nullable Double tolerance,
            boolean rejectFlipped,
            @Nullable String flippedLabel,
            @Nullable Point pickPoint) {
        this(
                tolerance,
                null,
                rejectFlipped,
                flippedLabel,
                pickPoint,
                null,
                List.of(),
                List.of(),
                false,
                false,
                null,
                null,
                null);
    }

    public Teaching withTolerancePercent(double value) {
        return with(draft -> {
            draft.tolerance = null;
            draft.tolerancePercent = value;
        });
    }

    public Teaching withTolerance(@Nullable Double value) {
        return with(draft -> {
            draft.tolerance = value;
            draft.tolerancePercent = null;
        });
    }

    public Teaching withRejectFlipped(boolean value) {
        return with(draft -> draft.rejectFlipped = value);
    }

    public Teaching withFlippedLabel(@Nullable String value) {
        return with(draft -> draft.flippedLabel = value);
    }

    public Teaching withPickPoint(@Nullable Point value) {
        return with(draft -> draft.pickPoint = value);
    }

    public Teaching withSymmetry(@Nullable Integer value) {
        return with(draft -> draft.symmetry = value);
    }

    public Teaching withMeasures(List<Measure> value) {
        return with(draft -> draft.measures = value);
    }

    public Teaching withZones(List<Zone> value) {
        return with(draft -> draft.zones = value);
    }

    public Teaching withAnySize(boolean value) {
        return with(draft -> draft.anySize = value);
    }

    public Teaching withUngauged(boolean value) {
        return with(draft -> draft.ungauged = value);
    }

    public Teaching withPixelsOf(@Nullable String value) {
        return with(draft -> draft.pixelsOf = value);
    }

    public Teaching withTracing(@Nullable Tracing value) {
        return with(draft -> draft.tracing = value);
    }

    public Teaching withView(@Nullable String value) {
        return with(draft -> draft.view = value);
    }

    /** With nothing but what says how the shape's size counts. */
    public Teaching ofSizeAlone() {
        return NONE.withAnySize(anySize).withPixelsOf(pixelsOf);
    }

    /** With every place mapped. */
    public Teaching mapped(UnaryOperator<Point> map) {
        return withPickPoint(pickPoint == null ? null : map.apply(pickPoint))
                .withMeasures(measures.stream()
                        .map(one -> new Measure(
                                one.name(),
                                one.kind(),
                                one.at().stream().map(map).toList(),
                                one.min(),
                                one.max()))
                        .toList())
                .withZones(zones.stream()
                        .map(zone -> new Zone(zone.points().mapped(map), zone.tolerance()))
                        .toList());
    }

    private Teaching with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new Teaching(
                draft.tolerance,
                draft.tolerancePercent,
                draft.rejectFlipped,
                draft.flippedLabel,
                draft.pickPoint,
                draft.symmetry,
                draft.measures,
                draft.zones,
                draft.anySize,
                draft.ungauged,
                draft.pixelsOf,
                draft.tracing,
                draft.view);
    }

    /** A copy that can be changed. */
    private final class Draft {
        @Nullable
        Double tolerance = tolerance();

        @Nullable
        Double tolerancePercent = tolerancePercent();

        boolean rejectFlipped = rejectFlipped();

        @Nullable
        String flippedLabel = flippedLabel();

        @Nullable
        Point pickPoint = pickPoint();

        @Nullable
        Integer symmetry = symmetry();

        List<Measure> measures = measures();
        List<Zone> zones = zones();
        boolean anySize = anySize();
        boolean ungauged = ungauged();

        @Nullable
        String pixelsOf = pixelsOf();

        @Nullable
        Tracing tracing = tracing();

        @Nullable
        String view = view();
    }
}
