package dev.shapeline.input.source;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;

/** Samples arcs and splines. */
public final class Curves {
    /** Of a whole drawing. Sampling stops just past it, and the caller refuses the result. */
    public static final int MOST_POINTS = 2_000_000;

    /** A chord then strays from its arc by less than a ten-thousandth of the radius. */
    private static final int STEPS_PER_TURN = 240;

    private static final int STEPS_PER_SPAN = 64;
    private static final int STEPS_PER_SPLINE = 4096;

    private Curves() {}

    /** Adds the points between the two ends of an arc. */
    public static void arc(PointBuffer points, double x, double y, double radius, double start, double sweep) {
        int steps = (int) Math.ceil(Math.abs(sweep) / (2 * Math.PI) * STEPS_PER_TURN - 1e-9);
        for (int i = 1; i < steps; i++) {
            double angle = start + sweep * i / steps;
            points.add(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
        }
    }

    /** A rational B-spline, by de Boor's algorithm. No weights means that all are 1. */
    public static Ring nurbs(Ring controls, double[] weights, double[] knots, int degree) {
        PointBuffer points = new PointBuffer();
        int steps = degree == 1 ? 1 : steps(controls.size() - degree);
        double[][] work = new double[degree + 1][3];
        for (int span = degree; span < controls.size() && points.size() <= MOST_POINTS; span++) {
            for (int step = points.size() == 0 ? 0 : 1; step <= steps && knots[span + 1] > knots[span]; step++) {
                double t = knots[span] + (knots[span + 1] - knots[span]) * step / steps;
                for (int j = 0; j <= degree; j++) {
                    int control = span - degree + j;
                    work[j][2] = weights.length == 0 ? 1 : weights[control];
                    work[j][0] = controls.x(control) * work[j][2];
                    work[j][1] = controls.y(control) * work[j][2];
                }
                for (int level = 1; level <= degree; level++) {
                    for (int j = degree; j >= level; j--) {
                        double low = knots[span - degree + j];
                        double share = (t - low) / (knots[span + 1 + j - level] - low);
                        for (int axis = 0; axis < 3; axis++) {
                            work[j][axis] = (1 - share) * work[j - 1][axis] + share * work[j][axis];
                        }
                    }
                }
                points.add(work[degree][0] / work[degree][2], work[degree][1] / work[degree][2]);
            }
        }
        return points.take();
    }

    /**
     * The cubic spline through the points, with chord lengths as its parameter. An end without a tangent (an empty ring)
     * has no curvature.
     */
    public static Ring through(Ring given, boolean closed, Ring startTangent, Ring endTangent) {
        Ring fit = withoutRepeats(given, closed);
        int n = fit.size();
        if (n < 2) {
            return fit;
        }
        int spans = closed ? n : n - 1;
        double[] lengths = new double[n];
        double[][] chords = new double[2][n];
        for (int i = 0; i < spans; i++) {
            Point next = fit.point((i + 1) % n);
            lengths[i] = fit.point(i).distance(next);
            chords[0][i] = (next.x() - fit.x(i)) / lengths[i];
            chords[1][i] = (next.y() - fit.y(i)) / lengths[i];
        }
        double[] dx = slopes(chords[0], lengths, closed, unit(startTangent, 0), unit(endTangent, 0));
        double[] dy = slopes(chords[1], lengths, closed, unit(startTangent, 1), unit(endTangent, 1));
        PointBuffer points = new PointBuffer();
        points.add(fit.x(0), fit.y(0));
        int steps = steps(spans);
        for (int i = 0; i < spans && points.size() <= MOST_POINTS; i++) {
            int next = (i + 1) % n;
            for (int step = 1; step <= steps; step++) {
                double t = (double) step / steps;
                points.add(
                        hermite(fit.x(i), fit.x(next), dx[i] * lengths[i], dx[next] * lengths[i], t),
                        hermite(fit.y(i), fit.y(next), dy[i] * lengths[i], dy[next] * lengths[i], t));
            }
        }
        return points.take();
    }

    /** Gauss-Seidel: the system is diagonally dominant, so that each sweep at least halves the error. */
    private static double[] slopes(double[] chords, double[] lengths, boolean closed, double first, double last) {
        int n = chords.length;
        double[] slopes = new double[n];
        for (int sweep = 0; sweep < 40; sweep++) {
            for (int i = 0; i < n; i++) {
                int before = (i + n - 1) % n;
                if (!closed && i == 0) {
                    slopes[i] = Double.isNaN(first) ? (3 * chords[0] - slopes[1]) / 2 : first;
                } else if (!closed && i == n - 1) {
                    slopes[i] = Double.isNaN(last) ? (3 * chords[before] - slopes[before]) / 2 : last;
                } else {
                    slopes[i] = (lengths[i] * (3 * chords[before] - slopes[before])
                                    + lengths[before] * (3 * chords[i] - slopes[(i + 1) % n]))
                            / (2 * (lengths[before] + lengths[i]));
                }
            }
        }
        return slopes;
    }

    /** One component of the direction, or NaN when there is none. */
    private static double unit(Ring tangent, int axis) {
        return tangent.size() == 0 ? Double.NaN : tangent.toArray()[axis] / Math.hypot(tangent.x(0), tangent.y(0));
    }

    private static double hermite(double from, double to, double startSlope, double endSlope, double t) {
        double s = 1 - t;
        return s * s * ((1 + 2 * t) * from + t * startSlope) + t * t * ((1 + 2 * s) * to - s * endSlope);
    }

    private static Ring withoutRepeats(Ring points, boolean closed) {
        PointBuffer kept = new PointBuffer();
        for (int i = 0; i < points.size(); i++) {
            boolean last = i + 1 == points.size();
            if ((last && !closed) || points.point(i).distance(points.point(last ? 0 : i + 1)) > 0) {
                kept.add(points.x(i), points.y(i));
            }
        }
        return kept.take();
    }

    private static int steps(int spans) {
        return Math.max(8, Math.min(STEPS_PER_SPAN, STEPS_PER_SPLINE / spans));
    }
}
