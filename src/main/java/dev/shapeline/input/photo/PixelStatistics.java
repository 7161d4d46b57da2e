package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Statistics from some of an image's pixels. */
final class PixelStatistics {
    private static final int GRID = 64;

    private PixelStatistics() {}

    /** The pixels of the rectangle that runs {@code inset} pixels from the edge, or as far in as the image allows. */
    static double[] border(GrayF32 image, int inset) {
        int in = Math.min(inset, (Math.min(image.width, image.height) - 1) / 2);
        int right = image.width - 1 - in;
        int bottom = image.height - 1 - in;
        return DoubleStream.concat(
                        IntStream.rangeClosed(in, right)
                                .boxed()
                                .flatMapToDouble(x -> DoubleStream.of(image.get(x, in), image.get(x, bottom))),
                        IntStream.rangeClosed(in, bottom)
                                .boxed()
                                .flatMapToDouble(y -> DoubleStream.of(image.get(in, y), image.get(right, y))))
                .toArray();
    }

    /** The indices of a few thousand pixels, spread evenly from edge to edge. */
    static int[] grid(GrayF32 image) {
        return IntStream.range(0, GRID * GRID)
                .map(i -> (int) ((long) (i / GRID) * (image.height - 1) / (GRID - 1)) * image.width
                        + (int) ((long) (i % GRID) * (image.width - 1) / (GRID - 1)))
                .toArray();
    }

    /** 0 when there are no values. */
    static double median(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }
}
