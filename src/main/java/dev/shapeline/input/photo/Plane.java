package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import java.util.Arrays;

/** The pixels of an image. Past its edge, a window repeats the last pixel. */
final class Plane extends Field {
    final Greys image;

    /** The pixels of {@link PixelStatistics}' lattice, row by row. */
    final float[] lattice;

    private final float[] scratch = new float[Tiles.WINDOW];

    Plane(GrayF32 image) {
        this(Greys.of(image));
    }

    Plane(Greys image) {
        super(new Tiles(image.width, image.height));
        this.image = image;
        TileBounds.find(image, this);
        int stride = PixelStatistics.stride(image);
        float[] taken = new float[image.height * (image.width / stride + 1)];
        int count = 0;
        for (int y = 0; y < image.height; y++) {
            for (int x = PixelStatistics.firstInRow(y, stride); x < image.width; x += stride) {
                taken[count++] = image.at(x, y);
            }
        }
        lattice = Arrays.copyOf(taken, count);
    }

    @Override
    float at(int x, int y) {
        return image.at(x, y);
    }

    @Override
    float[] window(int tile) {
        int left = tiles.left(tile) - Tiles.MARGIN;
        int top = tiles.top(tile) - Tiles.MARGIN;
        boolean inside = left >= 0 && left + Tiles.SPAN <= image.width;
        for (int y = 0; y < Tiles.SPAN; y++) {
            int row = Math.max(0, Math.min(image.height - 1, top + y));
            if (inside) {
                image.copy(row * image.width + left, scratch, y * Tiles.SPAN, Tiles.SPAN);
            }
            for (int x = 0; !inside && x < Tiles.SPAN; x++) {
                scratch[y * Tiles.SPAN + x] = at(Math.max(0, Math.min(image.width - 1, left + x)), row);
            }
        }
        return scratch;
    }
}
