package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import java.util.stream.IntStream;

/** The raw frame of a colour sensor, saved as grey: each pixel of a two by two cell has seen its own colour (a Bayer mosaic). */
final class Mosaic {
    /** A pixel stands out from those beside it by this share of their light. A grey sensor's odd and even columns differ by less. */
    private static final float STANDS_OUT = 0.06f;

    /** In a mosaic at least this share of the cells lean one way, and this many times fewer the other. Noise leans both ways. */
    private static final double LEANING = 0.03;

    private static final int ONE_SIDED = 8;

    /** So many cells each way are looked at. */
    private static final int CELLS = 24;

    private Mosaic() {}

    /** Whether the first pixel of most cells that show anything stands out alike, both in its row and in its column. */
    static boolean isIn(Greys image) {
        if (Math.min(image.width, image.height) < 2 * Tiles.SIDE) {
            return false;
        }
        int[] columns = cells(image.width);
        int[][] leaning = new int[4][2];
        for (int row : cells(image.height)) {
            for (int column : columns) {
                for (int corner = 0; corner < 4; corner++) {
                    int i = (2 * row + 2 + corner / 2) * image.width + 2 * column + 2 + corner % 2;
                    int way = standsOut(image, i, 1);
                    if (way != 0 && way == standsOut(image, i, image.width)) {
                        leaning[corner][way > 0 ? 1 : 0]++;
                    }
                }
            }
        }
        for (int[] counts : leaning) {
            int more = Math.max(counts[0], counts[1]);
            if (more >= LEANING * columns.length * columns.length
                    && more >= ONE_SIDED * Math.min(counts[0], counts[1])) {
                return true;
            }
        }
        return false;
    }

    /** Some of the cells along a side, clear of its ends. */
    private static int[] cells(int pixels) {
        return IntStream.range(0, CELLS)
                .map(i -> i * (pixels / 2 - 3) / (CELLS - 1))
                .toArray();
    }

    /** 1 above both neighbours, -1 below both, and else 0. */
    private static int standsOut(Greys image, int i, int step) {
        float low = Math.min(image.at(i - step), image.at(i + step));
        float high = Math.max(image.at(i - step), image.at(i + step));
        return image.at(i) > (1 + STANDS_OUT) * high ? 1 : image.at(i) < (1 - STANDS_OUT) * low ? -1 : 0;
    }

    /** Weights of 1, 2, 1 each way give every pixel one share of red, two of green and one of blue, and move no edge. */
    static GrayF32 brightness(GrayF32 raw) {
        GrayF32 grey = raw.createSameShape();
        grey.forEachPixel((x, y, unset) -> grey.unsafe_set(
                x,
                y,
                (inRow(raw, x, Math.abs(y - 1))
                                + 2 * inRow(raw, x, y)
                                + inRow(raw, x, y + 1 < raw.height ? y + 1 : y - 1))
                        / 16));
        return grey;
    }

    private static float inRow(GrayF32 raw, int x, int y) {
        return raw.unsafe_get(Math.abs(x - 1), y)
                + 2 * raw.unsafe_get(x, y)
                + raw.unsafe_get(x + 1 < raw.width ? x + 1 : x - 1, y);
    }
}
