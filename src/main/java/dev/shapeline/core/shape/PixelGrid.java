package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;

/**
 * The resolution of an outline: the grid that it was traced on. A reader or a record states it where it is known.
 * Otherwise it is recognised by its staircase, once, on the outline as it came; whatever then moves or bends the outline
 * must carry the grid along, since the staircase may not survive.
 *
 * @param step the side of a pixel in the shape's units, or 0 when the shape was not traced
 * @param inset how far the outline lies inside the true edge on average, in the shape's units
 */
public record PixelGrid(double step, double inset) {
    public static final PixelGrid NONE = new PixelGrid(0, 0);

    /** Border pixels' centres lie up to max(|cos|, |sin|) inside an edge: half of that, averaged over directions. */
    private static final double CENTRE_INSET = 0.45;

    /** The centres of a part's own border pixels, as OpenCV lists them. */
    public static final PixelGrid PIXEL_CENTRES = new PixelGrid(1, CENTRE_INSET);

    /** How far off the grid an edge may end, in steps and for each step of its length: room for rounded coordinates. */
    private static final double SLACK = 0.05;

    private static final double SLACK_PER_STEP = 0.005;

    /** The tangent of the angle within which two edges run the same way, for the same reason. */
    private static final double PARALLEL = 0.05;

    /** Slanted stairs are rare in a drawing; square ones occur on a stepped shaft or a comb. */
    private static final int SLANTED_STAIRS = 4;

    private static final int SQUARE_STAIRS = 24;

    /** The grid after the shape has been enlarged. */
    public PixelGrid scaled(double factor) {
        return new PixelGrid(step * factor, inset * factor);
    }

    static PixelGrid of(Ring ring) {
        double[] edges = new double[2 * ring.size()];
        int count = mergedEdges(ring, edges);
        int shortest = 0;
        for (int i = 1; i < count; i++) {
            if (squaredLength(edges, i) < squaredLength(edges, shortest)) {
                shortest = i;
            }
        }
        double x = edges[2 * shortest];
        double y = edges[2 * shortest + 1];
        PixelGrid grid = along(edges, count, x, y);
        return grid.step > 0 ? grid : along(edges, count, (x + y) / 2, (y - x) / 2);
    }

    /** Tests whether every edge runs a whole number of steps (x, y) along an axis or a diagonal of that grid. */
    private static PixelGrid along(double[] edges, int count, double x, double y) {
        double perStep = 1 / (x * x + y * y);
        int slanted = 0;
        int square = 0;
        boolean diagonals = false;
        for (int i = 0; i < count; i++) {
            double u = Math.abs(edges[2 * i] * x + edges[2 * i + 1] * y) * perStep;
            double v = Math.abs(edges[2 * i + 1] * x - edges[2 * i] * y) * perStep;
            double slack = SLACK + SLACK_PER_STEP * (u + v);
            double offLine = Math.min(Math.min(u, v), Math.abs(u - v));
            if (Math.max(offLine, Math.max(Math.abs(u - Math.rint(u)), Math.abs(v - Math.rint(v)))) > slack) {
                return NONE;
            }
            diagonals |= Math.min(u, v) > 0.5;
            int before = i == 0 ? count - 1 : i - 1;
            if (!isSlanted(slanted, count)
                    && u < 1.5
                    && v < 1.5
                    && parallel(edges, before, i + 1 == count ? 0 : i + 1)
                    && !isTooth(edges, count, i)) {
                double dot = edges[2 * i] * edges[2 * before] + edges[2 * i + 1] * edges[2 * before + 1];
                if (dot * perStep > 0.5) {
                    slanted++;
                } else {
                    square++;
                }
            }
        }
        double step = Math.sqrt(x * x + y * y);
        if (isSlanted(slanted, count)) {
            return new PixelGrid(step, CENTRE_INSET * step);
        }
        // Square stairs follow the cracks between pixels, which lie on the true edge and never run diagonally.
        return !diagonals && square >= SQUARE_STAIRS && 4 * square >= count ? new PixelGrid(step, 0) : NONE;
    }

    /** A step that is taken back, and then comes again and again at the same pitch: a comb or a rack, not noise. */
    private static boolean isTooth(double[] edges, int count, int step) {
        if (parallel(edges, step, (step + 2) % count)) {
            return false;
        }
        boolean ahead = true;
        boolean behind = true;
        for (int i = 0; i < 2 * 4; i++) {
            ahead &= same(edges, (step + i) % count, (step + i + 4) % count);
            behind &= same(edges, Math.floorMod(step - i, count), Math.floorMod(step - i - 4, count));
        }
        return ahead || behind;
    }

    private static boolean same(double[] edges, int a, int b) {
        return parallel(edges, a, b)
                && Math.abs(squaredLength(edges, a) - squaredLength(edges, b)) < SLACK * squaredLength(edges, a);
    }

    private static boolean isSlanted(int stairs, int edges) {
        return stairs >= SLANTED_STAIRS && 16 * stairs >= edges;
    }

    /** Writes the edges as vectors, joining those that run the same way, and returns their number. */
    private static int mergedEdges(Ring ring, double[] edges) {
        int count = 0;
        for (int i = 0; i < ring.size(); i++) {
            int next = i + 1 == ring.size() ? 0 : i + 1;
            edges[2 * count] = ring.x(next) - ring.x(i);
            edges[2 * count + 1] = ring.y(next) - ring.y(i);
            if (count > 0 && parallel(edges, count - 1, count)) {
                edges[2 * count - 2] += edges[2 * count];
                edges[2 * count - 1] += edges[2 * count + 1];
            } else {
                count++;
            }
        }
        return count;
    }

    private static boolean parallel(double[] edges, int a, int b) {
        double dot = edges[2 * a] * edges[2 * b] + edges[2 * a + 1] * edges[2 * b + 1];
        return Math.abs(edges[2 * a] * edges[2 * b + 1] - edges[2 * a + 1] * edges[2 * b]) < PARALLEL * dot;
    }

    private static double squaredLength(double[] edges, int i) {
        return edges[2 * i] * edges[2 * i] + edges[2 * i + 1] * edges[2 * i + 1];
    }
}
