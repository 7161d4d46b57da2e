package dev.shapeline.core.inspect;

import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.support.Quantile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How high lint and how deep glints are on the samples of a label that is lit from the front. They come at any place, each on
 * one sample alone, so the spread at no place has them. In the entry's units.
 */
record Blemishes(double extra, double missing) {
    private static final Blemishes NONE = new Blemishes(0, 0);

    /** With fewer other samples, a blemish cannot be told from a feature that varies. */
    private static final int FEWEST = 4;

    /** A blemish is this many times what any other sample shows near its place. */
    private static final double ALONE = 2;

    /** The next part may have one this many times the second largest. The largest may be a flaw, and does not count. */
    private static final double MARGIN = 1.25;

    /** In pixels. No way of tracing bridges more, and lint on real screws reached as far. */
    private static final double LARGEST = 12;

    /** {@code gaps}: from the entry to each other sample, at each place. */
    static Blemishes of(@Nullable Tracing tracing, Boundary boundary, double pixel, List<float[]> gaps) {
        if (tracing == null || !tracing.isFrontLit() || gaps.size() < FEWEST) {
            return NONE;
        }
        List<float[]> own = fromMedian(gaps);
        float[] others = Spread.ranked(boundary, own, 2, ALONE);
        return new Blemishes(
                Math.min(LARGEST * pixel, MARGIN * secondLargest(own, others, 1)),
                tracing.hasNotchingGlints() ? Math.min(LARGEST * pixel, MARGIN * secondLargest(own, others, -1)) : 0);
    }

    double size(boolean isExtra) {
        return isExtra ? extra : missing;
    }

    /** The entry is one sample among the others, with blemishes of its own. */
    private static List<float[]> fromMedian(List<float[]> gaps) {
        List<float[]> all = new ArrayList<>(gaps.stream().map(float[]::clone).toList());
        all.add(new float[gaps.get(0).length]);
        double[] here = new double[all.size()];
        for (int i = 0; i < gaps.get(0).length; i++) {
            for (int k = 0; k < here.length; k++) {
                here[k] = all.get(k)[i];
            }
            float median = (float) Quantile.median(here);
            for (float[] sample : all) {
                sample[i] -= median;
            }
        }
        return all;
    }

    private static double secondLargest(List<float[]> samples, float[] others, int sign) {
        double[] largest = samples.stream()
                .mapToDouble(sample -> IntStream.range(0, sample.length)
                        .mapToDouble(i -> sign * sample[i] > others[i] ? sign * sample[i] : 0)
                        .max()
                        .orElseThrow())
                .sorted()
                .toArray();
        return largest[largest.length - 2];
    }
}
