package dev.shapeline.core.camera;

import dev.shapeline.core.geometry.Point;
import java.util.Arrays;
import org.ejml.simple.SimpleMatrix;

/** A projective map of the plane: how a tilted pinhole camera sees a flat belt. */
public final class Homography {
    private final double[] h;

    /** The 3 by 3 matrix, row by row. */
    public Homography(double... rows) {
        if (rows.length != 9 || !Arrays.stream(rows).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a homography needs 9 finite numbers");
        }
        this.h = rows.clone();
    }

    public double[] rows() {
        return h.clone();
    }

    public Point apply(Point point) {
        double[] xy = {point.x(), point.y()};
        apply(xy);
        return new Point(xy[0], xy[1]);
    }

    /** Replaces x0, y0, x1, y1, ... */
    void apply(double[] xy) {
        for (int i = 0; i < xy.length; i += 2) {
            double x = xy[i];
            double y = xy[i + 1];
            double perW = 1 / (h[6] * x + h[7] * y + h[8]);
            xy[i] = (h[0] * x + h[1] * y + h[2]) * perW;
            xy[i + 1] = (h[3] * x + h[4] * y + h[5]) * perW;
        }
    }

    /** The adjugate, which is the inverse up to a factor that does not count. */
    public Homography inverse() {
        return new Homography(
                h[4] * h[8] - h[5] * h[7],
                h[2] * h[7] - h[1] * h[8],
                h[1] * h[5] - h[2] * h[4],
                h[5] * h[6] - h[3] * h[8],
                h[0] * h[8] - h[2] * h[6],
                h[2] * h[3] - h[0] * h[5],
                h[3] * h[7] - h[4] * h[6],
                h[1] * h[6] - h[0] * h[7],
                h[0] * h[4] - h[1] * h[3]);
    }

    /** This map, and then the other. */
    public Homography then(Homography next) {
        return new Homography(new SimpleMatrix(3, 3, true, next.h)
                .mult(new SimpleMatrix(3, 3, true, h))
                .getDDRM()
                .getData());
    }
}
