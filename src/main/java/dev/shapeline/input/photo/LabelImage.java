package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * An image that is segmented already: two values, or flat regions of class or instance numbers or colours.
 *
 * @param background the commonest value along the edge
 * @param values every other value
 */
record LabelImage(GrayF32 image, float background, List<Value> values) {
    private static final int MOST_VALUES = 1024;

    /** A photo shows itself on a few rows, by this many shaded pixels. */
    private static final int LEAST_SHADED = 64;

    private static final int ROWS_APART = 16;

    /** The pixels that have one value. */
    static final class Value {
        private final float value;
        private final Envelope box = new Envelope();
        private int pixels;

        /** Those that differ from the pixel to the left or above. */
        private int atEdges;

        private Value(float value) {
            this.value = value;
        }

        /** The greys of a blurred edge come in runs of one or two pixels. */
        private boolean flat() {
            return pixels >= 4L * atEdges;
        }
    }

    /** Null for a photo. */
    static @Nullable LabelImage of(Photo photo) {
        Greys levels = photo.colour() == null ? photo.greys() : Greys.of(photo.colour());
        if (isShaded(levels)) {
            return null;
        }
        GrayF32 image = levels.floats();
        Map<Float, Value> values = values(image);
        if (values.size() > MOST_VALUES) {
            return null;
        }
        double[] edge = PixelStatistics.border(levels, 0);
        Map.Entry<Double, Long> commonest = Arrays.stream(edge)
                .boxed()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow();
        // The greys of a gradient are flat too, but share the border.
        if (values.size() > 2 && !(flatButForSpecks(values.values()) && commonest.getValue() >= 0.6 * edge.length)) {
            return null;
        }
        float background = commonest.getKey().floatValue();
        values.remove(background);
        return new LabelImage(image, background, List.copyOf(values.values()));
    }

    /** A quick test that spares most photos the count of their values: many changes of value come three in a row. */
    private static boolean isShaded(Greys image) {
        float[] data = new float[image.width];
        int changes = 0;
        int shaded = 0;
        for (int y = 0; y < image.height; y += ROWS_APART) {
            image.copy(y * image.width, data, 0, data.length);
            for (int i = 3; i < data.length; i++) {
                if (data[i] != data[i - 1]) {
                    changes++;
                    shaded +=
                            data[i] != data[i - 2] && data[i - 1] != data[i - 2] && data[i - 2] != data[i - 3] ? 1 : 0;
                }
            }
            if (shaded >= LEAST_SHADED && 5 * shaded >= changes) {
                return true;
            }
        }
        return false;
    }

    /** Blur leaves about one odd pixel for each pixel of an edge, and in many greys. */
    private static boolean flatButForSpecks(Collection<Value> values) {
        List<Value> thin = values.stream().filter(value -> !value.flat()).toList();
        return 2 * thin.size() < values.size()
                && 10 * thin.stream().mapToLong(value -> value.pixels).sum()
                        <= values.stream().mapToLong(value -> value.atEdges).sum();
    }

    /** The regions of each value, dust included, from the top down. */
    List<Part> regions(InputFile source) {
        Tracer.requireFewEdges(
                source,
                image.width,
                image.height,
                values.stream().mapToLong(value -> value.atEdges).sum());
        List<Part> regions = new ArrayList<>();
        for (Value value : values) {
            int left = (int) value.box.getMinX();
            int top = (int) value.box.getMinY();
            BitMask mask = new BitMask((int) value.box.getWidth() + 1, (int) value.box.getHeight() + 1);
            for (int y = 0; y < mask.height; y++) {
                for (int x = 0; x < mask.width; x++) {
                    mask.add(x, y, image.unsafe_get(left + x, top + y) == value.value ? 1 : 0);
                }
            }
            regions.addAll(Tracer.regions(mask, left, top));
        }
        regions.sort(Comparator.comparingDouble((Part part) -> part.outline().y(0))
                .thenComparingDouble(part -> part.outline().x(0)));
        return regions;
    }

    /** Whether two values, neither of them the background, lie side by side. */
    boolean valuesTouch() {
        return values.size() > 1
                && IntStream.range(0, image.data.length)
                        .anyMatch(i -> (i % image.width > 0 && touch(i, i - 1))
                                || (i >= image.width && touch(i, i - image.width)));
    }

    private boolean touch(int one, int other) {
        return image.data[one] != image.data[other] && image.data[one] != background && image.data[other] != background;
    }

    /** Stops at too many. */
    private static Map<Float, Value> values(GrayF32 image) {
        Map<Float, Value> values = new HashMap<>();
        for (int y = 0; y < image.height && values.size() <= MOST_VALUES; y++) {
            int row = y * image.width;
            for (int x = 0; x < image.width; ) {
                Value run = values.computeIfAbsent(image.data[row + x], Value::new);
                int start = x;
                do {
                    boolean changed = x == start && row + x > 0 && run.value != image.data[row + x - 1];
                    run.atEdges += changed || (y > 0 && run.value != image.data[row + x - image.width]) ? 1 : 0;
                    x++;
                } while (x < image.width && image.data[row + x] == run.value);
                run.pixels += x - start;
                run.box.expandToInclude(start, y);
                run.box.expandToInclude(x - 1, y);
            }
        }
        return values;
    }
}
