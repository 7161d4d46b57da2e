package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.table.PointPairs;
import dev.shapeline.render.svg.Svg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.MinimumDiameter;

/** Calibrates from places that are known both in pixels and in a robot's mm. */
public final class PointCalibration {
    private static final int FEWEST = 4;

    /** With fewer points, the tilt and the lens can explain any mistake, so none can be singled out. */
    private static final int CHECKED = 9;

    /** Points within a strip of this share of their radius lie on a line. */
    private static final double LINE = 0.04;

    /** A point is doubtful when the others miss it by this many standard deviations, and by more than this many pixels. */
    private static final double DEVIATIONS = 5;

    private static final double NEVER_DOUBTFUL = 1;

    /** At most one point in this many is left out, and no more than that many are tried each time. */
    private static final int SHARE = 5;

    private static final int SUSPECTS = 12;
    private static final int MOST_LEFT_OUT = 20;

    /** An rms above this share of the points' radius is no calibration at all. */
    private static final double HOPELESS = 0.01;

    private PointCalibration() {}

    /**
     * Leaves out points that the others contradict.
     *
     * @param size of the camera's images, if it is known
     * @param lens a calibration whose lens is kept
     */
    public static Calibrated of(InputFile source, @Nullable ImageSize size, @Nullable Calibration lens) {
        List<PointPairs.Pair> pairs = new ArrayList<>(PointPairs.read(source));
        requireUsable(source, pairs, size);
        LensModel model = LensModel.of(
                size,
                view(source, pairs).pixels(),
                lens != null ? lens.lens() : pairs.size() == FEWEST ? Lens.PINHOLE : null);
        List<String> doubts = new ArrayList<>();
        int fewest = Math.max(CHECKED - 1, pairs.size() - Math.min(MOST_LEFT_OUT, pairs.size() / SHARE));
        while (pairs.size() > fewest) {
            Suspect suspect = worst(model, view(source, pairs));
            if (suspect == null) {
                break;
            }
            doubts.add(source.place(pairs.remove(suspect.index()).line())
                    + ": the point is left out, as the others put it " + Svg.figure(suspect.error()) + " pixels away");
        }
        View view = view(source, pairs);
        BundleAdjustment fit = new BundleAdjustment(model, List.of(view));
        double rms = Calibrated.rms(Arrays.stream(fit.errors(0)).boxed().toList());
        if (!(rms <= HOPELESS * View.radius(view.pixels())) || folds(fit, view)) {
            throw source.error(
                    "no view of a plane gives these points: check that each row's pixel and place belong together");
        }
        if (pairs.size() < CHECKED) {
            doubts.add(source.name() + ": " + pairs.size() + " points "
                    + (lens == null ? "tell little of the lens, and " : "")
                    + "cannot check each other, so the residual proves little: give " + CHECKED + " or more");
        }
        return Calibrated.of(fit, List.of(view), size, lens, pairs.size() + " points", doubts);
    }

    private record Suspect(int index, double error) {}

    /** The point whose absence helps the fit most, if the others then miss it by more than they can account for. */
    private static @Nullable Suspect worst(LensModel model, View view) {
        double[] errors = new BundleAdjustment(model, List.of(view)).errors(0);
        Map.Entry<Integer, BundleAdjustment> best = IntStream.range(0, view.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -errors[i]))
                .limit(SUSPECTS)
                .filter(i -> !isLine(view.without(i).pixels()))
                .map(i -> Map.entry(i, new BundleAdjustment(model, List.of(view.without(i)))))
                .min(Comparator.comparingDouble(entry -> entry.getValue().cost()))
                .orElseThrow();
        BundleAdjustment rest = best.getValue();
        double error = rest.errors(0, view)[best.getKey()];
        // Further bad points raise the fit's own noise, but hardly the median error.
        double[] others = Arrays.stream(rest.errors(0)).sorted().toArray();
        double leverage = Math.hypot(1, rest.uncertainty(view.places().get(best.getKey())) / rest.noise());
        double noise = view.size() < 2 * CHECKED ? rest.noise() : Math.min(rest.noise(), others[others.length / 2]);
        return error > Math.max(NEVER_DOUBTFUL, DEVIATIONS * noise * leverage)
                ? new Suspect(best.getKey(), error)
                : null;
    }

    /** Whether the horizon runs between the points, as it does when two of four are swapped. */
    private static boolean folds(BundleAdjustment fit, View view) {
        double[] h = fit.homography().inverse().rows();
        return view.places().stream()
                        .map(place -> h[6] * place.x() + h[7] * place.y() + h[8] > 0)
                        .distinct()
                        .count()
                > 1;
    }

    private static void requireUsable(InputFile source, List<PointPairs.Pair> pairs, @Nullable ImageSize size) {
        View view = view(source, pairs);
        long distinct = Math.min(
                view.pixels().stream().distinct().count(),
                view.places().stream().distinct().count());
        if (distinct < FEWEST) {
            throw source.error(
                    "too few points: " + distinct + " are different, and at least " + FEWEST + " are needed");
        }
        // One point beside a line leaves the tilt open too.
        for (int i = 0; i < view.size(); i++) {
            View rest = view.without(i);
            if (isLine(rest.pixels()) || isLine(rest.places())) {
                throw source.error(
                        "the points are collinear: all of them, or all but one, lie on a line. Spread them over the belt");
            }
        }
        for (PointPairs.Pair pair : pairs) {
            Point pixel = pair.pixel();
            if (size != null
                    && !(Math.min(pixel.x(), pixel.y()) >= -1
                            && pixel.x() <= size.width()
                            && pixel.y() <= size.height())) {
                throw source.error(
                        pair.line(),
                        "the pixel lies outside the image of " + (int) size.width() + " x " + (int) size.height());
            }
        }
    }

    private static boolean isLine(List<Point> points) {
        return new MinimumDiameter(CoveredRegion.hull(points)).getLength() <= LINE * View.radius(points);
    }

    private static View view(InputFile source, List<PointPairs.Pair> pairs) {
        return new View(
                source.name(),
                pairs.stream().map(PointPairs.Pair::world).toList(),
                pairs.stream().map(PointPairs.Pair::pixel).toList());
    }
}
