package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import java.util.Arrays;

/** The pixels of an image. Past its edge, a window repeats the last pixel. */
final class Plane extends Field {
    final GrayF32 image;

    /** The pixels of {@link PixelStatistics}' lattice, row by row. They are taken while each row is in the cache. */
    final float[] lattice;

    private final float[] scratch = new float[Tiles.WINDOW];

    Plane(GrayF32 image) {
        super(new Tiles(image.width, image.height));
        this.image = image;
        float[] row = new float[tiles.across * Tiles.SIDE];
        float[] low = new float[row.length];
        float[] high = new float[row.length];
        int stride = PixelStatistics.stride(image);
        float[] taken = new float[image.height * (image.width / stride + 1)];
        int count = 0;
        for (int top = 0, tile = 0; top < image.height; top += Tiles.SIDE) {
            Arrays.fill(low, Float.POSITIVE_INFINITY);
            Arrays.fill(high, Float.NEGATIVE_INFINITY);
            for (int y = top; y < Math.min(image.height, top + Tiles.SIDE); y++) {
                copyRow(y, row);
                lower(low, row);
                raise(high, row);
                for (int x = PixelStatistics.firstInRow(y, stride); x < image.width; x += stride) {
                    taken[count++] = row[x];
                }
            }
            // Each column takes in its neighbours, until the first of a tile has all of the tile's.
            for (int shift = 1; shift < Tiles.SIDE; shift *= 2) {
                System.arraycopy(low, shift, row, 0, row.length - shift);
                lower(low, row);
                System.arraycopy(high, shift, row, 0, row.length - shift);
                raise(high, row);
            }
            for (int left = 0; left < row.length; left += Tiles.SIDE, tile++) {
                least[tile] = low[left];
                most[tile] = high[left];
            }
        }
        lattice = Arrays.copyOf(taken, count);
    }

    /** Java 17 vectorises only loops whose arrays share one index. */
    private void copyRow(int y, float[] into) {
        System.arraycopy(image.data, y * image.width, into, 0, image.width);
        Arrays.fill(into, image.width, into.length, into[image.width - 1]);
    }

    private static void lower(float[] low, float[] row) {
        for (int x = 0; x < row.length; x++) {
            low[x] = Math.min(low[x], row[x]);
        }
    }

    private static void raise(float[] high, float[] row) {
        for (int x = 0; x < row.length; x++) {
            high[x] = Math.max(high[x], row[x]);
        }
    }

    @Override
    float at(int x, int y) {
        return image.data[y * image.width + x];
    }

    @Override
    float[] window(int tile) {
        int left = tiles.left(tile) - Tiles.MARGIN;
        int top = tiles.top(tile) - Tiles.MARGIN;
        boolean inside = left >= 0 && left + Tiles.SPAN <= image.width;
        for (int y = 0; y < Tiles.SPAN; y++) {
            int row = Math.max(0, Math.min(image.height - 1, top + y));
            if (inside) {
                System.arraycopy(image.data, row * image.width + left, scratch, y * Tiles.SPAN, Tiles.SPAN);
            }
            for (int x = 0; !inside && x < Tiles.SPAN; x++) {
                scratch[y * Tiles.SPAN + x] = at(Math.max(0, Math.min(image.width - 1, left + x)), row);
            }
        }
        return scratch;
    }
}
