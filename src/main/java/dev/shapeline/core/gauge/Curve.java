package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;

/** A line or a circle that has been fitted to points. */
interface Curve {
    /** The signed distance of a point from it. */
    double offset(Point point);
}
