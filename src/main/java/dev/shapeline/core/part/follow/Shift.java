package dev.shapeline.core.part.follow;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.support.Quantile;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A move across the image, or a place as seen from its origin, in pixels. */
public record Shift(double x, double y) {
    static final Shift NONE = new Shift(0, 0);

    static Shift of(Point place) {
        return new Shift(place.x(), place.y());
    }

    /** Of each coordinate by itself. There must be at least one. */
    static Shift median(List<Shift> all) {
        return new Shift(median(all, Shift::x), median(all, Shift::y));
    }

    private static double median(List<Shift> all, ToDoubleFunction<Shift> coordinate) {
        return Quantile.median(all.stream().mapToDouble(coordinate).toArray());
    }

    Shift plus(Shift other) {
        return new Shift(x + other.x, y + other.y);
    }

    Shift minus(Shift other) {
        return new Shift(x - other.x, y - other.y);
    }

    Shift times(double factor) {
        return new Shift(factor * x, factor * y);
    }

    double dot(Shift other) {
        return x * other.x + y * other.y;
    }

    double length() {
        return Math.sqrt(dot(this));
    }

    double distance(Shift other) {
        return minus(other).length();
    }

    /** Of length 1, unless it has none. */
    Shift direction() {
        return length() == 0 ? NONE : times(1 / length());
    }

    /** How far it lies to the side of a direction. */
    double beside(Shift direction) {
        return Math.abs(x * direction.y - y * direction.x);
    }
}
