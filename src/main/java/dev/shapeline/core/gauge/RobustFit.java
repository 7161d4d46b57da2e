package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.support.Quantile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A curve fitted so that dust, a burr or a chip on less than half of an edge does not move it: least median of squares
 * for a start, then least squares on the points that agree.
 *
 * @param band how far from the curve a point may lie and count
 * @param inliers the number of points that count
 * @param rms their distance from the curve
 */
record RobustFit<C extends Curve>(C curve, double band, int inliers, double rms) {
    /** Three standard deviations of Gaussian noise, in medians of its size. */
    private static final double BAND_PER_MEDIAN = 4.45;
    /** Starts, spread evenly along the edge: one of them misses any single flaw. */
    private static final int STARTS = 12;

    private static final int ROUNDS = 3;
    /** A median is taken over at most this many points, spread evenly: it only has to tell the edge from its flaws. */
    private static final int POLLED = 48;

    private static final int FEWEST_POINTS = 8;

    /** {@code floor} is the narrowest band, which keeps both levels of a pixel staircase in the fit. */
    static @Nullable RobustFit<Line> line(List<Point> points, double floor) {
        return of(points, Line::fit, 2, floor);
    }

    static @Nullable RobustFit<Circle> circle(List<Point> points, double floor) {
        return of(points, Circle::fit, 3, floor);
    }

    private static <C extends Curve> @Nullable RobustFit<C> of(
            List<Point> points, Function<List<Point>, C> fit, int needed, double floor) {
        if (points.size() < FEWEST_POINTS) {
            return null;
        }
        C curve = fit.apply(points);
        List<Point> kept = within(curve, points, floor);
        double band = floor;
        if (kept.size() < points.size()) {
            curve = leastMedian(points, curve, fit, needed);
            for (int round = 0; round < ROUNDS; round++) {
                band = Math.max(floor, BAND_PER_MEDIAN * medianGap(curve, points));
                kept = within(curve, points, band);
                if (kept.size() < needed) {
                    return null;
                }
                curve = fit.apply(kept);
            }
        }
        double squares = 0;
        for (Point point : kept) {
            squares += curve.offset(point) * curve.offset(point);
        }
        return Double.isFinite(squares)
                ? new RobustFit<>(curve, band, kept.size(), Math.sqrt(squares / kept.size()))
                : null;
    }

    private static <C extends Curve> C leastMedian(
            List<Point> points, C plain, Function<List<Point>, C> fit, int needed) {
        int n = points.size();
        C best = plain;
        double least = medianGap(plain, points);
        for (int start = 0; start < STARTS; start++) {
            List<Point> few = new ArrayList<>();
            for (int k = 0; k < needed; k++) {
                few.add(points.get((start * n / STARTS + k * n / (needed + 2)) % n));
            }
            C curve = fit.apply(few);
            double gap = medianGap(curve, points);
            if (Double.compare(gap, least) < 0) {
                least = gap;
                best = curve;
            }
        }
        return best;
    }

    /** The mean of the values that agree with their median. */
    static double level(double[] values, double floor) {
        double median = Quantile.median(values);
        double band = Math.max(
                floor,
                BAND_PER_MEDIAN
                        * Quantile.median(Arrays.stream(values)
                                .map(value -> Math.abs(value - median))
                                .toArray()));
        return Arrays.stream(values)
                .filter(value -> Math.abs(value - median) <= band)
                .average()
                .orElse(median);
    }

    static Point mean(List<Point> points) {
        double x = 0;
        double y = 0;
        for (Point point : points) {
            x += point.x();
            y += point.y();
        }
        return new Point(x / points.size(), y / points.size());
    }

    private static double medianGap(Curve curve, List<Point> points) {
        double[] gaps = new double[Math.min(POLLED, points.size())];
        Arrays.setAll(gaps, i -> Math.abs(curve.offset(points.get(i * points.size() / gaps.length))));
        return Quantile.median(gaps);
    }

    private static List<Point> within(Curve curve, List<Point> points, double band) {
        List<Point> kept = new ArrayList<>(points);
        kept.removeIf(point -> !(Math.abs(curve.offset(point)) <= band));
        return kept;
    }
}
