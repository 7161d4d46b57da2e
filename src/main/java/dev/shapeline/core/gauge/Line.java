package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.List;

/** The line through a point in a unit direction. Its normal is {@code (dy, -dx)}, which leads out of a ring of positive area. */
record Line(Point origin, double dx, double dy) implements Curve {
    static Line through(Point from, Point to) {
        double x = to.x() - from.x();
        double y = to.y() - from.y();
        double length = Math.sqrt(x * x + y * y);
        return new Line(from, x / length, y / length);
    }

    /** Total least squares, directed from the first point towards the last. */
    static Line fit(List<Point> points) {
        Point mean = RobustFit.mean(points);
        double xx = 0;
        double xy = 0;
        double yy = 0;
        for (Point point : points) {
            double x = point.x() - mean.x();
            double y = point.y() - mean.y();
            xx += x * x;
            xy += x * y;
            yy += y * y;
        }
        double angle = StrictMath.atan2(2 * xy, xx - yy) / 2;
        Line line = new Line(mean, StrictMath.cos(angle), StrictMath.sin(angle));
        return line.along(points.get(points.size() - 1)) < line.along(points.get(0)) ? line.reversed() : line;
    }

    @Override
    public double offset(Point point) {
        return (point.x() - origin.x()) * dy - (point.y() - origin.y()) * dx;
    }

    double along(Point point) {
        return (point.x() - origin.x()) * dx + (point.y() - origin.y()) * dy;
    }

    Point at(double along) {
        return new Point(origin.x() + along * dx, origin.y() + along * dy);
    }

    /** The point whose {@link #along} and {@link #offset} these are. */
    Point at(double along, double offset) {
        return new Point(origin.x() + along * dx + offset * dy, origin.y() + along * dy - offset * dx);
    }

    Line reversed() {
        return new Line(origin, -dx, -dy);
    }

    /** From 0 to 90. */
    double degreesTo(Line other) {
        return Math.toDegrees(
                StrictMath.atan2(Math.abs(dx * other.dy - dy * other.dx), Math.abs(dx * other.dx + dy * other.dy)));
    }

    Point crossing(Line other) {
        return at(-other.offset(origin) / (dx * other.dy - dy * other.dx));
    }
}
