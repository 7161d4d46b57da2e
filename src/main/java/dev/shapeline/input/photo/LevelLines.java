package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.PointBuffer;

/**
 * Parts to a fraction of a pixel, by marching squares: a vertex lies between each pixel of a part and each neighbour outside
 * it, where the line between their heights crosses zero.
 *
 * @param mask 1 on parts
 * @param heights how far each pixel beside an edge is above that edge's level
 */
record LevelLines(GrayU8 mask, GrayF32 heights) {
    /** The four sides of a pixel, clockwise from the top. */
    private static final int[] DX = {0, 1, 0, -1};

    private static final int[] DY = {-1, 0, 1, 0};
    private static final int TOP = 0;
    private static final int BOTTOM = 2;

    /** Keeps vertices off the pixels' centres, where two of them could coincide. */
    private static final double CLEAR = 0.01;

    /** Coordinates are rounded to a thousandth of a pixel, which is far below the noise and keeps records short. */
    private static final double STEPS_PER_PIXEL = 1000;

    /** {@code centres}: a part as {@link Tracer} found it in the mask. */
    Part refine(Part centres) {
        return new Part(
                follow(centres.outline(), TOP),
                centres.holes().stream().map(hole -> follow(hole, BOTTOM)).toList());
    }

    /** The highest pixel of an outline has the background above it, and that of a hole has the hole below. */
    private Ring follow(Ring centres, int firstSide) {
        int highest = 0;
        for (int i = 1; i < centres.size(); i++) {
            highest = centres.y(i) < centres.y(highest) ? i : highest;
        }
        int firstX = (int) centres.x(highest);
        int firstY = (int) centres.y(highest);
        PointBuffer points = new PointBuffer(2 * centres.size());
        int x = firstX;
        int y = firstY;
        int side = firstSide;
        do {
            double share = crossing(x, y, x + DX[side], y + DY[side]);
            points.add(rounded(x + share * DX[side]), rounded(y + share * DY[side]));
            int ahead = (side + 1) % 4;
            if (onPart(x + DX[ahead] + DX[side], y + DY[ahead] + DY[side])) {
                x += DX[ahead] + DX[side];
                y += DY[ahead] + DY[side];
                side = (side + 3) % 4;
            } else if (onPart(x + DX[ahead], y + DY[ahead])) {
                x += DX[ahead];
                y += DY[ahead];
            } else {
                side = ahead;
            }
        } while (x != firstX || y != firstY || side != firstSide);
        return points.take();
    }

    /** At the image's border the vertex stays on the last pixel, which marks the part as clipped. */
    private double crossing(int x, int y, int outX, int outY) {
        if (!mask.isInBounds(outX, outY)) {
            return 0;
        }
        double inner = heights.unsafe_get(x, y);
        double fall = inner - heights.unsafe_get(outX, outY);
        return fall > 0 ? Math.max(CLEAR, Math.min(1 - CLEAR, inner / fall)) : 0.5;
    }

    private boolean onPart(int x, int y) {
        return mask.isInBounds(x, y) && mask.unsafe_get(x, y) != 0;
    }

    static double rounded(double coordinate) {
        return Math.rint(coordinate * STEPS_PER_PIXEL) / STEPS_PER_PIXEL;
    }
}
