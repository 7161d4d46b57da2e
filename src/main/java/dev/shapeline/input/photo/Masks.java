package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Recognises images that are segmented already: two values, or a few flat regions of class or instance numbers. */
final class Masks {
    private static final int MOST_VALUES = 256;

    private Masks() {}

    /** 1 wherever the image differs from the commonest value along its edge; null for a photo. */
    static @Nullable GrayU8 parts(GrayF32 image) {
        Map<Float, int[]> counts = countValues(image);
        if (counts.size() > MOST_VALUES) {
            return null;
        }
        double[] edge = PixelStatistics.border(image, 0);
        Map.Entry<Double, Long> commonest = Arrays.stream(edge)
                .boxed()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow();
        // The greys of a blurred edge come in runs of one or two pixels, and those of a gradient share the border.
        boolean flat = counts.values().stream().allMatch(count -> count[0] >= 4 * count[1]);
        if (counts.size() > 2 && !(flat && commonest.getValue() >= 0.6 * edge.length)) {
            return null;
        }
        float background = commonest.getKey().floatValue();
        GrayU8 parts = new GrayU8(image.width, image.height);
        for (int i = 0; i < parts.data.length; i++) {
            parts.data[i] = (byte) (image.data[i] == background ? 0 : 1);
        }
        return parts;
    }

    /** For each value, its pixels and those of them that differ from the pixel to the left or above. Stops at too many. */
    private static Map<Float, int[]> countValues(GrayF32 image) {
        Map<Float, int[]> counts = new HashMap<>();
        int[] count = new int[2];
        for (int i = 0; i < image.data.length && counts.size() <= MOST_VALUES; i++) {
            float value = image.data[i];
            boolean changed = i == 0 || value != image.data[i - 1];
            if (changed) {
                count = counts.computeIfAbsent(value, key -> new int[2]);
            }
            count[0]++;
            count[1] += changed || (i >= image.width && value != image.data[i - image.width]) ? 1 : 0;
        }
        return counts;
    }
}
