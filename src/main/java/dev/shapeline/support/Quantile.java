package dev.shapeline.support;

import java.util.Arrays;

/** Order statistics of a few numbers. */
public final class Quantile {
    private Quantile() {}

    /** The value that a share of them, of which there must be some, stay below. */
    public static double of(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) (share * sorted.length)];
    }

    /** Of an even number, the upper of the two in the middle. */
    public static double median(double[] values) {
        return of(values, 0.5);
    }
}
