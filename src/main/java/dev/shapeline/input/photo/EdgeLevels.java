package dev.shapeline.input.photo;

import dev.shapeline.input.photo.Mixing.Side;
import org.ddogleg.struct.DogArray_I32;

/**
 * Moves the edges of a rough mask to half way between the light on their two sides, where a blurred edge truly lies. That
 * light is taken where the slope has died away, so the result depends neither on the light nor on the focus.
 */
final class EdgeLevels {
    /** A slope has died away at this share of its steepest: 2.4 sigma from a Gaussian edge, and within 1% of its plateau. */
    private static final float FLAT = 0.06f;

    /** A slope that falls below this share and then grows again has crossed a ledge, such as a bright facet beside a dark one. */
    private static final float LEDGE = 0.8f;

    /** As a share of the rough level. Above it, the outside of an edge is no background, but a speck within a facet. */
    private static final float HIGHEST_GROUND = 0.6f;

    /** Enough for a blur of 8 pixels' sigma. */
    private static final int LONGEST_SLOPE = 24;

    /** How far a level counts, in pixels, and so how far an edge can move. The larger keeps a pixel's count within a byte. */
    private static final int LEAST_REACH = 3;

    private static final int MOST_REACH = 7;

    /** An edge's level is not measured again within so many pixels: smoothing has made it nearly the same there. */
    private static final int SERVED = LEAST_REACH - 1;

    /** A plateau's pixel that is this many deviations of the noise from its smoothed value lies on a thin feature. */
    private static final float THIN = 3;

    /** A pixel's levels are summed in these steps, above a byte that counts them. */
    private static final float STEPS = 1 << 24;

    private static final float DIAGONAL = 0.7071f;

    private final Field image;
    private final Smoothed smooth;
    private final Tiles tiles;
    private final BitMask mask;
    private final BitMask served;
    private final float roughLevel;
    private final float noise;
    private final Mixing mixing;
    /** For each tile near an edge, and each of its pixels, the levels that count there. */
    private final long[][] levels;

    private EdgeLevels(Field image, Smoothed smooth, BitMask mask, float roughLevel, float noise, Mixing mixing) {
        this.noise = noise;
        this.mixing = mixing;
        this.image = image;
        this.smooth = smooth;
        this.mask = mask;
        this.roughLevel = roughLevel;
        tiles = image.tiles;
        served = new BitMask(tiles.width, tiles.height);
        levels = new long[tiles.count][];
    }

    /**
     * @param image positive on parts, and about 0 elsewhere
     * @param roughLevel the level at which the rough mask is cut
     * @param noise the standard deviation of a pixel
     */
    static LevelLines settle(Field image, Smoothed smooth, float roughLevel, float noise, Mixing mixing) {
        BitMask mask = image.above(roughLevel);
        EdgeLevels edges = new EdgeLevels(image, smooth, mask, roughLevel, noise, mixing);
        DogArray_I32 pending = new DogArray_I32();
        mask.forEachEdgePixel((x, y) -> {
            if (!edges.served.get(x, y)) {
                edges.measure(x, y);
            }
            pending.add(x);
            pending.add(y);
        });
        edges.flood(pending);
        return new LevelLines(mask, (x, y) -> mixing.inLight(x, y, edges.height(x, y)));
    }

    /** Adds the level of the edge at a pixel to the mean levels of the pixels around. */
    private void measure(int x, int y) {
        Side ground = plateau(x, y, -1);
        if (ground.signal() > HIGHEST_GROUND * roughLevel) {
            return;
        }
        for (int row = y; row <= Math.min(tiles.height - 1, y + SERVED); row++) {
            for (int column = Math.max(0, x - SERVED); column <= Math.min(tiles.width - 1, x + SERVED); column++) {
                served.set(column, row);
            }
        }
        Side part = plateau(x, y, 1);
        float level = mixing.level(part, ground);
        int halfSlope = Math.max(Math.abs(part.x() - x), Math.abs(part.y() - y)) / 2;
        int reach = Math.max(LEAST_REACH, Math.min(MOST_REACH, halfSlope));
        long share = ((long) (level * STEPS) << Byte.SIZE) + 1;
        int right = Math.min(tiles.width - 1, x + reach);
        int bottom = Math.min(tiles.height - 1, y + reach);
        int last = Tiles.SIDE - 1;
        for (int top = Math.max(0, y - reach); top <= bottom; top = (top | last) + 1) {
            for (int left = Math.max(0, x - reach); left <= right; left = (left | last) + 1) {
                add(left, top, Math.min(right, left | last) - left, Math.min(bottom, top | last) - top, share);
            }
        }
    }

    /** Adds to a pixel, and to so many more columns and rows of its tile. */
    private void add(int left, int top, int columns, int rows, long share) {
        int tile = tiles.at(left, top);
        if (levels[tile] == null) {
            levels[tile] = new long[Tiles.SIDE * Tiles.SIDE];
        }
        long[] sums = levels[tile];
        for (int row = inTile(left, top), end = row + rows * Tiles.SIDE; row <= end; row += Tiles.SIDE) {
            for (int i = row; i <= row + columns; i++) {
                sums[i] += share;
            }
        }
    }

    /** Where the steepest way up ({@code sign} 1) or down (-1) levels out. */
    private Side plateau(int startX, int startY, int sign) {
        int x = startX;
        int y = startY;
        float steepest = 0;
        float last = 0;
        for (int step = 0; step < LONGEST_SLOPE; step++) {
            float[] values = smooth.window(tiles.at(x, y));
            int at = Tiles.place(x, y);
            float here = values[at];
            float slanted = sign * DIAGONAL;
            int above = at - Tiles.SPAN;
            int below = at + Tiles.SPAN;
            int up = Math.max(
                    way((values[above - 1] - here) * slanted, -1, -1),
                    way((values[above + 1] - here) * slanted, 1, -1));
            int down = Math.max(
                    way((values[below - 1] - here) * slanted, -1, 1), way((values[below + 1] - here) * slanted, 1, 1));
            int upright = Math.max(way((values[above] - here) * sign, 0, -1), way((values[below] - here) * sign, 0, 1));
            int level = Math.max(way((values[at - 1] - here) * sign, -1, 0), way((values[at + 1] - here) * sign, 1, 0));
            int best = Math.max(Math.max(up, down), Math.max(upright, level));
            float slope = Float.intBitsToFloat(best & -16);
            if (slope <= FLAT * steepest || (slope > last && last < LEDGE * steepest)) {
                break;
            }
            last = slope;
            steepest = Math.max(steepest, slope);
            x = Math.max(0, Math.min(tiles.width - 1, x + (best & 3) - 1));
            y = Math.max(0, Math.min(tiles.height - 1, y + ((best >> 2) & 3) - 1));
        }
        float value = image.at(x, y);
        float quiet = smooth.at(x, y);
        return new Side(x, y, Math.abs(value - quiet) < THIN * noise ? quiet : value);
    }

    /** The direction rides in the low bits of the rise, so that taking the steepest needs no branch. */
    private static int way(float rise, int dx, int dy) {
        return (Float.floatToRawIntBits(rise) & -16) | ((dy + 1) << 2) | (dx + 1);
    }

    private float height(int x, int y) {
        long[] sums = levels[tiles.at(x, y)];
        long sum = sums == null ? 0 : sums[inTile(x, y)];
        return image.at(x, y) - (sum == 0 ? roughLevel : (float) (sum >> Byte.SIZE) / (STEPS * (float) (sum & 0xff)));
    }

    private static int inTile(int x, int y) {
        return (y & (Tiles.SIDE - 1)) * Tiles.SIDE + (x & (Tiles.SIDE - 1));
    }

    /** Only pixels on an edge change sides, so a bright line inside a part does not become a hole. */
    private void flood(DogArray_I32 pending) {
        while (pending.size > 0) {
            int y = pending.pop();
            int x = pending.pop();
            boolean set = mask.get(x, y);
            boolean wrong = set != (height(x, y) > 0);
            for (int side = 0; side < 4; side++) {
                int besideX = x + BitMask.dx(side);
                int besideY = y + BitMask.dy(side);
                if (mask.get(besideX, besideY) != set
                        && mask.holds(besideX, besideY)
                        && (wrong || set == (height(besideX, besideY) > 0))) {
                    mask.flip(wrong ? x : besideX, wrong ? y : besideY);
                    pending.add(wrong ? x : besideX);
                    pending.add(wrong ? y : besideY);
                    if (wrong) {
                        break;
                    }
                }
            }
        }
    }
}
