package dev.shapeline.input.photo;

import boofcv.alg.filter.binary.BinaryImageOps;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import org.ddogleg.struct.DogArray_I32;

/**
 * Moves the edges of a rough mask to half way between the values on their two sides, where a blurred edge truly lies. Those
 * values are taken where the slope has died away, so the result depends neither on the light nor on the focus.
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

    private final GrayF32 image;
    private final GrayF32 smooth;
    private final GrayU8 mask;
    private final GrayF32 sums;
    private final GrayU8 counts;

    private EdgeLevels(GrayF32 image, GrayF32 smooth, GrayU8 mask) {
        this.image = image;
        this.smooth = smooth;
        this.mask = mask;
        this.sums = image.createSameShape();
        this.counts = mask.createSameShape();
    }

    /**
     * @param image positive on parts, and about 0 elsewhere
     * @param mask the rough mask, which is changed
     * @param roughLevel the level at which the mask was cut
     */
    static LevelLines settle(GrayF32 image, GrayF32 smooth, GrayU8 mask, float roughLevel) {
        EdgeLevels levels = new EdgeLevels(image, smooth, mask);
        GrayU8 edge = BinaryImageOps.edge4(mask, null, false);
        DogArray_I32 pending = new DogArray_I32();
        for (int i = 0; i < edge.data.length; i++) {
            if (edge.data[i] != 0) {
                levels.measure(i, HIGHEST_GROUND * roughLevel);
                pending.add(i);
            }
        }
        GrayF32 heights = levels.heights(roughLevel);
        levels.flood(heights, pending);
        return new LevelLines(mask, heights);
    }

    /** Adds the level of the edge at a pixel to the mean levels of the pixels around. */
    private void measure(int pixel, float highestGround) {
        float ground = image.data[plateau(pixel, -1)];
        if (ground > highestGround) {
            return;
        }
        int top = plateau(pixel, 1);
        float level = (image.data[top] + ground) / 2;
        int column = pixel % image.width;
        int row = pixel / image.width;
        int halfSlope = Math.max(Math.abs(top % image.width - column), Math.abs(top / image.width - row)) / 2;
        int reach = Math.max(LEAST_REACH, Math.min(MOST_REACH, halfSlope));
        for (int y = Math.max(0, row - reach); y <= Math.min(image.height - 1, row + reach); y++) {
            for (int x = Math.max(0, column - reach); x <= Math.min(image.width - 1, column + reach); x++) {
                sums.data[y * image.width + x] += level;
                counts.data[y * image.width + x]++;
            }
        }
    }

    /** The pixel at which the steepest way up ({@code sign} 1) or down (-1) levels out. */
    private int plateau(int start, int sign) {
        int at = start;
        float steepest = 0;
        float last = 0;
        for (int step = 0; step < LONGEST_SLOPE; step++) {
            int column = at % image.width;
            int row = at / image.width;
            int next = at;
            float slope = 0;
            for (int y = Math.max(0, row - 1); y <= Math.min(image.height - 1, row + 1); y++) {
                for (int x = Math.max(0, column - 1); x <= Math.min(image.width - 1, column + 1); x++) {
                    float rise = sign
                            * (smooth.unsafe_get(x, y) - smooth.data[at])
                            * (x != column && y != row ? 0.7071f : 1);
                    if (rise > slope) {
                        slope = rise;
                        next = y * image.width + x;
                    }
                }
            }
            if (slope <= FLAT * steepest || (slope > last && last < LEDGE * steepest)) {
                break;
            }
            last = slope;
            steepest = Math.max(steepest, slope);
            at = next;
        }
        return at;
    }

    private GrayF32 heights(float roughLevel) {
        for (int i = 0; i < sums.data.length; i++) {
            sums.data[i] = image.data[i] - (counts.data[i] == 0 ? roughLevel : sums.data[i] / (counts.data[i] & 0xff));
        }
        return sums;
    }

    /** Only pixels on an edge change sides, so a bright line inside a part does not become a hole. */
    private void flood(GrayF32 heights, DogArray_I32 pending) {
        while (pending.size > 0) {
            int pixel = pending.pop();
            int x = pixel % image.width;
            for (int beside : new int[] {
                x > 0 ? pixel - 1 : pixel,
                x + 1 < image.width ? pixel + 1 : pixel,
                pixel - image.width,
                pixel + image.width
            }) {
                if (beside >= 0 && beside < mask.data.length && mask.data[beside] != mask.data[pixel]) {
                    int wrong = onWrongSide(heights, pixel) ? pixel : beside;
                    if (onWrongSide(heights, wrong)) {
                        mask.data[wrong] ^= 1;
                        pending.add(wrong);
                    }
                }
            }
        }
    }

    private boolean onWrongSide(GrayF32 heights, int pixel) {
        return mask.data[pixel] == 0 ? heights.data[pixel] > 0 : heights.data[pixel] <= 0;
    }
}
