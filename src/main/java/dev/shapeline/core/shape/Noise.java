package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;
import java.util.Objects;

/** How unsure the points of an outline are, where it has no pixel grid to say so. */
final class Noise {
    /** Independent noise changes the side of the turn at two vertices in three, and a gear's teeth at one in two. */
    private static final double WAVERING = 0.55;

    private static final int FEWEST_VERTICES = 24;

    /** The median of noise is 0.41 of its ninth decile. That of a saw's teeth equals it. */
    private static final double IRREGULAR = 0.7;

    /** The pixel that is as coarse as normal noise, in median offsets of a vertex from its neighbours' chord: 2.5 σ. */
    private static final double PIXEL_IN_OFFSETS = 3;

    private Noise() {}

    /** The side of a pixel that would be about as coarse, in the shape's units; 0 for a drawing. */
    static double grain(Shape shape, Ring outline) {
        int n = outline.size();
        if (shape.grid() != null || n < FEWEST_VERTICES / 2) {
            return 0;
        }
        double[] offsets = new double[n];
        int wavers = 0;
        int slanted = 0;
        boolean onLattice = !Objects.equals(shape.mmPerUnit(), 1.0);
        double last = 0;
        for (int i = 0, a = n - 2, b = n - 1; i < n; a = b, b = i++) {
            double dx = outline.x(i) - outline.x(a);
            double dy = outline.y(i) - outline.y(a);
            double turn = (outline.x(b) - outline.x(a)) * dy - (outline.y(b) - outline.y(a)) * dx;
            offsets[i] = Math.abs(turn) / (Math.sqrt(dx * dx + dy * dy) + Double.MIN_NORMAL);
            wavers += turn * last < 0 ? 1 : 0;
            last = turn;
            slanted += outline.x(i) != outline.x(b) && outline.y(i) != outline.y(b) ? 1 : 0;
            onLattice &= outline.x(i) == Math.rint(outline.x(i)) || outline.y(i) == Math.rint(outline.y(i));
        }
        // A contour that was thinned to some of its pixels, or traced by marching squares. A drawing is mostly square.
        if (onLattice && 2 * slanted > n) {
            return 1;
        }
        if (wavers < FEWEST_VERTICES || wavers <= WAVERING * n) {
            return 0;
        }
        Arrays.sort(offsets);
        return offsets[n / 2] < IRREGULAR * offsets[n * 9 / 10] ? PIXEL_IN_OFFSETS * offsets[n / 2] : 0;
    }
}
