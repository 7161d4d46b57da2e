package dev.shapeline.core.match.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The sizes that an entry stands for, as multiples of its own. */
public record SizeRange(double least, double most) {
    public static final SizeRange OWN = new SizeRange(1, 1);

    /** Less than half of the way to the next size of a fastener, which is 8% or more away. As a logarithm, like all here. */
    private static final double WIDEST_MARGIN = 0.035;

    /** Two samples show how a label varies only if no other size of a fastener could lie between them. */
    private static final double WIDEST_PAIR = 0.08;

    /** Sizes are one run while they follow each other within this many usual gaps, and a run reaches this many beyond its ends. */
    private static final double BRIDGED_GAPS = 4;

    private static final double MARGIN_GAPS = 2.5;

    /** A run that spans less is within the limits of any of its samples. */
    public static final double NARROWEST = 0.005;

    /**
     * The range of each of several samples of one form, from the logarithms of their sizes. It is learned from the gap
     * between a sample and the next in size, so several views each of two sizes let in nothing between them, and one odd
     * sample widens nothing.
     */
    public static List<SizeRange> learn(double[] logSizes) {
        double[] sorted = logSizes.clone();
        Arrays.sort(sorted);
        double usual = usualGap(sorted);
        double margin = Math.min(WIDEST_MARGIN, MARGIN_GAPS * usual);
        return Arrays.stream(logSizes)
                .mapToObj(own -> {
                    int first = Arrays.binarySearch(sorted, own);
                    int last = first;
                    while (first > 0 && sorted[first] - sorted[first - 1] <= BRIDGED_GAPS * usual) {
                        first--;
                    }
                    while (last + 1 < sorted.length && sorted[last + 1] - sorted[last] <= BRIDGED_GAPS * usual) {
                        last++;
                    }
                    double span = sorted[last] - sorted[first];
                    double beyond = Math.min(margin, span / 2);
                    return span < NARROWEST
                            ? OWN
                            : new SizeRange(
                                    StrictMath.exp(sorted[first] - beyond - own),
                                    StrictMath.exp(sorted[last] + beyond - own));
                })
                .toList();
    }

    /** The gap to the nearest fellow that a third of the samples reach, and at least two of them. */
    private static double usualGap(double[] sorted) {
        int n = sorted.length;
        if (n < 3) {
            return sorted[n - 1] - sorted[0] <= WIDEST_PAIR ? sorted[n - 1] - sorted[0] : 0;
        }
        double[] gaps = IntStream.range(0, n)
                .mapToDouble(i -> Math.min(
                        i == 0 ? Double.POSITIVE_INFINITY : sorted[i] - sorted[i - 1],
                        i + 1 == n ? Double.POSITIVE_INFINITY : sorted[i + 1] - sorted[i]))
                .sorted()
                .toArray();
        return gaps[n - Math.max(2, n / 3)];
    }
}
