package dev.shapeline.core.camera;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import org.jspecify.annotations.Nullable;

/**
 * The pixels for which a calibration can be trusted.
 *
 * @param polygon convex; with no vertices, every pixel is covered
 */
record Coverage(Ring polygon) {
    private static final int MOST_VERTICES = 256;

    Coverage {
        if (polygon.size() > 0) {
            if (polygon.size() > MOST_VERTICES || !(Math.abs(polygon.signedArea()) > 0)) {
                throw new IllegalArgumentException(
                        "covers needs from 3 to " + MOST_VERTICES + " points that enclose an area");
            }
            polygon = polygon.signedArea() < 0 ? polygon.reversed() : polygon;
            if (firstOutside(polygon, polygon) >= 0) {
                throw new IllegalArgumentException("covers must be a convex polygon");
            }
        }
    }

    /** A vertex of the ring that is not covered, if there is one. */
    @Nullable
    Point uncovered(Ring ring) {
        double left = ring.x(0);
        double right = left;
        double top = ring.y(0);
        double bottom = top;
        for (int i = 1; i < ring.size(); i++) {
            left = ring.x(i) < left ? ring.x(i) : left;
            right = ring.x(i) > right ? ring.x(i) : right;
            top = ring.y(i) < top ? ring.y(i) : top;
            bottom = ring.y(i) > bottom ? ring.y(i) : bottom;
        }
        if (firstOutside(polygon, Ring.of(left, top, right, top, right, bottom, left, bottom)) < 0) {
            return null;
        }
        int vertex = firstOutside(polygon, ring);
        return vertex < 0 ? null : ring.point(vertex);
    }

    /** Allows a hundredth of a pixel for rounding. */
    private static int firstOutside(Ring convex, Ring ring) {
        for (int to = 0, from = convex.size() - 1; to < convex.size(); from = to++) {
            double dx = convex.x(to) - convex.x(from);
            double dy = convex.y(to) - convex.y(from);
            double least = dx * convex.y(from) - dy * convex.x(from) - 0.01 * (Math.abs(dx) + Math.abs(dy));
            for (int i = 0; i < ring.size(); i++) {
                if (dx * ring.y(i) - dy * ring.x(i) < least) {
                    return i;
                }
            }
        }
        return -1;
    }
}
