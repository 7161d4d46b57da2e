package dev.shapeline.input.photo;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.PointBuffer;

/**
 * Parts to a fraction of a pixel, by marching squares: a vertex lies between each pixel of a part and each neighbour outside
 * it, where the line between their heights crosses zero.
 *
 * @param heights how far each pixel beside an edge is above that edge's level
 */
record LevelLines(BitMask mask, Heights heights) {
    interface Heights {
        float at(int x, int y);
    }

    /** Keeps vertices off the pixels' centres, where two of them could coincide. */
    private static final double CLEAR = 0.01;

    /** Coordinates are rounded to a thousandth of a pixel, which is far below the noise and keeps records short. */
    private static final double STEPS_PER_PIXEL = 1000;

    /** {@code centres}: a part as {@link Tracer} found it in the mask. */
    Part refine(Part centres) {
        return new Part(
                follow(centres.outline(), BitMask.TOP),
                centres.holes().stream()
                        .map(hole -> follow(hole, BitMask.BOTTOM))
                        .toList());
    }

    /** The highest pixel of an outline has the background above it, and that of a hole has the hole below. */
    private Ring follow(Ring centres, int firstSide) {
        int highest = 0;
        for (int i = 1; i < centres.size(); i++) {
            highest = centres.y(i) < centres.y(highest) ? i : highest;
        }
        PointBuffer points = new PointBuffer(2 * centres.size());
        mask.follow((int) centres.x(highest), (int) centres.y(highest), firstSide, (x, y, side) -> {
            int dx = BitMask.dx(side);
            int dy = BitMask.dy(side);
            double share = crossing(x, y, x + dx, y + dy);
            points.add(rounded(x + share * dx), rounded(y + share * dy));
        });
        return points.take();
    }

    /** At the image's border the vertex stays on the last pixel, which marks the part as clipped. */
    private double crossing(int x, int y, int outX, int outY) {
        if (!mask.holds(outX, outY)) {
            return 0;
        }
        double inner = heights.at(x, y);
        double fall = inner - heights.at(outX, outY);
        return fall > 0 ? Math.max(CLEAR, Math.min(1 - CLEAR, inner / fall)) : 0.5;
    }

    static double rounded(double coordinate) {
        return Math.rint(coordinate * STEPS_PER_PIXEL) / STEPS_PER_PIXEL;
    }
}
