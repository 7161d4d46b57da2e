package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.util.List;

/** The strokes that generated drawings are made of. Lengths are in mm. */
final class Sketch {
    /** Well above the error of the {@link SimulatedCamera} at its usual resolution, and well below the smallest flaw. */
    static final double TOLERANCE = 0.3;

    private Sketch() {}

    /** A drawing in mm whose id is its label. */
    static Shape drawing(String label, Ring outline, List<Ring> holes) {
        return new Shape(
                label,
                label,
                outline,
                holes,
                1.0,
                null,
                PixelGrid.NONE,
                null,
                Capture.NONE,
                Teaching.NONE.withTolerance(TOLERANCE));
    }

    /** A regular polygon with a vertex on +x; with many sides, a circle. */
    static Ring regular(double x, double y, double radius, int sides) {
        double[] xy = new double[2 * sides];
        for (int i = 0; i < sides; i++) {
            polar(xy, i, radius, 2 * Math.PI * i / sides);
            xy[2 * i] += x;
            xy[2 * i + 1] += y;
        }
        return Ring.of(xy);
    }

    static void polar(double[] xy, int vertex, double radius, double angle) {
        xy[2 * vertex] = radius * StrictMath.cos(angle);
        xy[2 * vertex + 1] = radius * StrictMath.sin(angle);
    }

    /** Replaces each corner by a parabola of {@code steps} vertices that starts at most {@code reach} before it. */
    static Ring rounded(Ring corners, double reach, int steps) {
        int n = corners.size();
        double[] xy = new double[2 * n * steps];
        for (int i = 0; i < n; i++) {
            int before = (i + n - 1) % n;
            int after = (i + 1) % n;
            double back = Math.min(0.48, reach / corners.point(i).distance(corners.point(before)));
            double ahead = Math.min(0.48, reach / corners.point(i).distance(corners.point(after)));
            for (int k = 0; k < steps; k++) {
                double t = k / (steps - 1.0);
                double a = back * (1 - t) * (1 - t);
                double b = ahead * t * t;
                int at = 2 * (i * steps + k);
                xy[at] = a * corners.x(before) + (1 - a - b) * corners.x(i) + b * corners.x(after);
                xy[at + 1] = a * corners.y(before) + (1 - a - b) * corners.y(i) + b * corners.y(after);
            }
        }
        return Ring.of(xy);
    }
}
