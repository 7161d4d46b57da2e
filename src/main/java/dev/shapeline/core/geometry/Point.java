package dev.shapeline.core.geometry;

/** A position in the plane, x right and y down. */
public record Point(double x, double y) {
    public double distance(Point other) {
        return Math.hypot(x - other.x, y - other.y);
    }
}
