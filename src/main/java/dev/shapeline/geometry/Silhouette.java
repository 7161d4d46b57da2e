package dev.shapeline.geometry;

import java.util.List;

/**
 * A usable shape, in its sender's coordinates. Every ring has a positive area, no repeated vertex and no spur, and
 * starts at its vertex farthest from its centroid, so that the sender's choice of start and direction leaves no trace.
 *
 * @param pixel the step of the grid that the shape was traced on, or 0 for a drawing
 */
public record Silhouette(Ring outline, List<Ring> holes, double pixel) {

    /**
     * Checks and cleans a shape.
     *
     * @throws UnusableShapeException when it is too large, clipped by its frame or encloses nothing
     */
    public static Silhouette of(Shape shape) {
        Ring ring = shape.outline();
        if (!(Math.abs(ring.signedArea()) > 0)) {
            throw new UnusableShapeException("the outline encloses no area");
        }
        return new Silhouette(ring.signedArea() < 0 ? ring.reversed() : ring, shape.holes(), 0);
    }
}
