package dev.shapeline.core.camera;

import dev.shapeline.core.geometry.Point;
import java.util.Arrays;

/** Brown and Conrady's model of a lens, with OpenCV's coefficients. An ideal pixel is where a pinhole would put a point. */
public final class Lens {
    public static final Lens PINHOLE = new Lens(1, 1, 0, 0);

    /** k1, k2, p1, p2, k3, k4, k5 and k6. */
    private static final int COEFFICIENTS = 8;

    /** Newton's method squares its error: a step from this close, in pixels, ends within about a millionth of one. */
    private static final double LAST_STEP = 0.02;

    private static final int MOST_STEPS = 30;

    private final double fx;
    private final double fy;
    private final double cx;
    private final double cy;
    private final double[] terms;

    /** {@code distortion} is in OpenCV's order, and may stop early. */
    public Lens(double fx, double fy, double cx, double cy, double... distortion) {
        if (!(fx > 0
                && fy > 0
                && Double.isFinite(fx + fy + cx + cy + Arrays.stream(distortion).sum()))) {
            throw new IllegalArgumentException("a lens needs positive focal lengths and finite numbers");
        }
        if (Arrays.stream(distortion).skip(COEFFICIENTS).anyMatch(term -> term != 0)) {
            throw new IllegalArgumentException(
                    "only the distortion coefficients k1, k2, p1, p2 and k3 to k6 are supported, not a thin prism or a tilted sensor");
        }
        this.fx = fx;
        this.fy = fy;
        this.cx = cx;
        this.cy = cy;
        this.terms = Arrays.copyOf(distortion, COEFFICIENTS);
    }

    /** fx, fy, cx and cy. */
    public double[] matrix() {
        return new double[] {fx, fy, cx, cy};
    }

    public double[] distortion() {
        return terms.clone();
    }

    /** Where the camera sees an ideal pixel. */
    public Point distort(Point ideal) {
        double[] seen = new double[5];
        bend((ideal.x() - cx) / fx, (ideal.y() - cy) / fy, seen);
        return new Point(cx + fx * seen[0], cy + fy * seen[1]);
    }

    /** NaN where the model folds over, and so has no answer. */
    public Point undistort(Point pixel) {
        double[] xy = {pixel.x(), pixel.y()};
        undistort(xy);
        return new Point(xy[0], xy[1]);
    }

    /** Replaces x0, y0, x1, y1, ... Each point starts from its predecessor's solution, so a contour takes one step a point. */
    void undistort(double[] xy) {
        double perFx = 1 / fx;
        double perFy = 1 / fy;
        double close = LAST_STEP * Math.min(perFx, perFy);
        // At the centre, nothing is bent.
        double x = 0;
        double y = 0;
        double[] seen = {0, 0, 1, 0, 1};
        double perDeterminant = 1;
        double lastU = 0;
        double lastV = 0;
        for (int i = 0; i < xy.length; i += 2) {
            double u = (xy[i] - cx) * perFx;
            double v = (xy[i + 1] - cy) * perFy;
            double du = u - lastU;
            double dv = v - lastV;
            boolean last = false;
            for (int step = 0; step < MOST_STEPS; step++) {
                x += (seen[4] * du - seen[3] * dv) * perDeterminant;
                y += (seen[2] * dv - seen[3] * du) * perDeterminant;
                if (last) {
                    break;
                }
                bend(x, y, seen);
                perDeterminant = 1 / (seen[2] * seen[4] - seen[3] * seen[3]);
                du = u - seen[0];
                dv = v - seen[1];
                last = Math.abs(du) + Math.abs(dv) < close;
            }
            boolean solved = last && perDeterminant > 0 && seen[2] > 0;
            xy[i] = solved ? cx + fx * x : Double.NaN;
            xy[i + 1] = solved ? cy + fy * y : Double.NaN;
            lastU = u;
            lastV = v;
        }
    }

    /** Writes the bent point, and then its Jacobian, which is symmetric: xx, xy and yy. */
    private void bend(double x, double y, double[] out) {
        double r2 = x * x + y * y;
        double radial = 1 + r2 * (terms[0] + r2 * (terms[1] + r2 * terms[4]));
        double slope = terms[0] + r2 * (2 * terms[1] + 3 * r2 * terms[4]);
        if (terms[5] != 0 || terms[6] != 0 || terms[7] != 0) {
            double perBelow = 1 / (1 + r2 * (terms[5] + r2 * (terms[6] + r2 * terms[7])));
            radial *= perBelow;
            slope = (slope - radial * (terms[5] + r2 * (2 * terms[6] + 3 * r2 * terms[7]))) * perBelow;
        }
        double p1 = terms[2];
        double p2 = terms[3];
        out[0] = x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x);
        out[1] = y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y;
        out[2] = radial + 2 * (x * x * slope + p1 * y + 3 * p2 * x);
        out[3] = 2 * (x * y * slope + p1 * x + p2 * y);
        out[4] = radial + 2 * (y * y * slope + 3 * p1 * y + p2 * x);
    }
}
