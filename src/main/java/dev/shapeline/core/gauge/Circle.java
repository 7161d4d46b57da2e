package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.List;

/** A circle. The fit to points on a line has a radius that is huge or not a number. */
record Circle(Point centre, double radius) implements Curve {
    /** Newton's method has all its digits by then, from any start that a real edge gives. */
    private static final int STEPS = 8;

    /** Taubin's fit, which unlike plain algebraic least squares does not shrink a short, noisy arc. */
    static Circle fit(List<Point> points) {
        Point mean = RobustFit.mean(points);
        double share = 1.0 / points.size();
        double xx = 0;
        double xy = 0;
        double yy = 0;
        double xz = 0;
        double yz = 0;
        double zz = 0;
        for (Point point : points) {
            double x = point.x() - mean.x();
            double y = point.y() - mean.y();
            double z = x * x + y * y;
            xx += share * x * x;
            xy += share * x * y;
            yy += share * y * y;
            xz += share * x * z;
            yz += share * y * z;
            zz += share * z * z;
        }
        // The smallest root of the characteristic cubic, approached from 0.
        double z = xx + yy;
        double spread = xx * yy - xy * xy;
        double variance = zz - z * z;
        double c3 = 4 * z;
        double c2 = -3 * z * z - zz;
        double c1 = variance * z + 4 * spread * z - xz * xz - yz * yz;
        double c0 = xz * (xz * yy - yz * xy) + yz * (yz * xx - xz * xy) - variance * spread;
        double root = 0;
        for (int step = 0; step < STEPS; step++) {
            root -= (c0 + root * (c1 + root * (c2 + root * c3))) / (c1 + root * (2 * c2 + 3 * c3 * root));
        }
        double determinant = 2 * (root * root - root * z + spread);
        double x = (xz * (yy - root) - yz * xy) / determinant;
        double y = (yz * (xx - root) - xz * xy) / determinant;
        return new Circle(new Point(mean.x() + x, mean.y() + y), Math.sqrt(x * x + y * y + z));
    }

    @Override
    public double offset(Point point) {
        double x = point.x() - centre.x();
        double y = point.y() - centre.y();
        return Math.sqrt(x * x + y * y) - radius;
    }

    /** In radians, from +x towards +y. */
    double bearing(Point point) {
        return StrictMath.atan2(point.y() - centre.y(), point.x() - centre.x());
    }
}
