package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.support.Quantile;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How unsure the edges of an entry and a query are, when one is held against the other. Each length is the side of a pixel
 * whose staircase would be as unsure, in the entry's units.
 *
 * @param pixel the coarser of the two shapes' real pixels
 * @param traced by the rougher of the two traces
 * @param fitted by how far apart the two lie along most of their length, as light, focus and a thick part's sides make them
 * @param corner at a corner, which a camera rounds
 */
record Grain(double pixel, double traced, double fitted, double corner) {
    /** Of a pixel, where both shapes were traced and so are rounded alike. */
    private static final double CORNER = 0.5;

    /** Light moves a whole stretch one way. Teeth go in and out, and cancel over this many samples. */
    private static final int AVERAGED = 6;

    /** Flaws may take up what is left of a boundary beyond this share. */
    private static final double SOUND = 0.85;

    /** The largest of normally distributed gaps lies this many times as far beyond their median as that share does. */
    private static final double TAIL = 5;

    /** For an entry and a part that is as it was taught. {@code queryPixel} and {@code queryNoise} are in the entry's units. */
    static Grain of(Template entry, double queryPixel, double queryNoise) {
        double pixel = Math.max(entry.grain, queryPixel);
        double traced = Math.max(entry.noise, queryNoise);
        return new Grain(pixel, traced, traced, entry.grain > 0 && queryPixel > 0 ? CORNER * pixel : pixel);
    }

    static Grain of(Inspection inspection) {
        Workpiece query = inspection.query;
        Similarity pose = inspection.pose;
        Grain ideal = of(inspection.template, query.grain * pose.scale(), query.noise * pose.scale());
        if (ideal.traced >= ideal.pixel) {
            return ideal;
        }
        // What is far off is a flaw, a feature that varies or another part of a heap.
        double[] signed = Arrays.stream(inspection.gapsAt(query.close))
                .filter(gap -> Math.abs(gap) <= inspection.tolerance * pose.scale())
                .toArray();
        double[] gaps = IntStream.rangeClosed(AVERAGED, signed.length)
                .mapToDouble(end ->
                        Math.abs(Arrays.stream(signed, end - AVERAGED, end).sum()) / AVERAGED)
                .toArray();
        double median = gaps.length == 0 ? 0 : Quantile.median(gaps);
        double largest = gaps.length == 0 ? 0 : median + TAIL * (Quantile.of(gaps, SOUND) - median);
        return new Grain(
                ideal.pixel,
                ideal.traced,
                Math.max(ideal.traced, Math.min(ideal.pixel, largest / Band.NOISE_PIXELS)),
                ideal.corner);
    }
}
