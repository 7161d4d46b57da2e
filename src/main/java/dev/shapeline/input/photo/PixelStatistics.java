package dev.shapeline.input.photo;

import java.util.stream.IntStream;
import org.ddogleg.sorting.QuickSelect;

/** Statistics from some of an image's pixels. */
final class PixelStatistics {
    private static final int GRID = 48;
    /** A lattice has at least this many pixels, or all. */
    private static final int LATTICE = 1 << 15;

    private PixelStatistics() {}

    /** The pixels of the rectangle that runs {@code inset} pixels from the edge, or as far in as the image allows. */
    static double[] border(Greys image, int inset) {
        int in = Math.min(inset, (Math.min(image.width, image.height) - 1) / 2);
        int right = image.width - 1 - in;
        int bottom = image.height - 1 - in;
        double[] values = new double[2 * (image.width + image.height - 4 * in)];
        int count = 0;
        for (int x = in; x <= right; x++) {
            values[count++] = image.at(x, in);
            values[count++] = image.at(x, bottom);
        }
        for (int y = in; y <= bottom; y++) {
            values[count++] = image.at(in, y);
            values[count++] = image.at(right, y);
        }
        return values;
    }

    /** The columns or the rows of a grid of a few thousand pixels, from edge to edge. */
    static int[] spread(int size) {
        return IntStream.range(0, GRID)
                .map(i -> (int) ((long) i * (size - 1) / (GRID - 1)))
                .toArray();
    }

    /** The step along each row of a lattice that is finer than the grid. */
    static int stride(Greys image) {
        return Math.max(1, Math.min(image.width / 8, image.width * image.height / LATTICE));
    }

    /** Where a row of that lattice starts. The golden ratio spreads the starts, so that no thin part lies between. */
    static int firstInRow(int y, int stride) {
        return (int) ((Integer.toUnsignedLong(y * 0x9E3779B9) * stride) >>> Integer.SIZE);
    }

    /** Reorders the values. 0 when there are none. */
    static double median(double[] values) {
        return values.length == 0 ? 0 : QuickSelect.select(values, values.length / 2, values.length);
    }
}
