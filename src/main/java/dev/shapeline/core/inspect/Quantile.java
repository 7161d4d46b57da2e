package dev.shapeline.core.inspect;

import java.util.Arrays;

/** Order statistics of a few numbers. */
final class Quantile {
    private Quantile() {}

    /** The value that a share of them, of which there must be some, stay below. */
    static double of(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) (share * sorted.length)];
    }
}
