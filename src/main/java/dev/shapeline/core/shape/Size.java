package dev.shapeline.core.shape;

import static java.util.Objects.requireNonNullElse;

/**
 * How large a shape is.
 *
 * @param length one unit of its {@link Boundary} in mm or, without a scale, in its own coordinates
 */
public record Size(Unit unit, double length) {
    public static Size of(Shape shape, Unit unit, Boundary boundary) {
        return new Size(unit, requireNonNullElse(shape.mmPerUnit(), 1.0) * boundary.radius());
    }

    /** How many times as large as another it is; NaN unless the two are in one measure. */
    public double over(Size other) {
        return unit.isSameAs(other.unit) ? length / other.length : Double.NaN;
    }
}
