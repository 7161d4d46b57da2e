package dev.shapeline.core.gauge;

import java.util.Arrays;

/**
 * What a measure gives on a part. A mean over a stretch can hide a worn place, so it comes with its extremes.
 *
 * @param value NaN when a feature is missing
 */
record Reading(double value, double least, double greatest) {
    static final Reading MISSING = of(Double.NaN);

    static Reading of(double value) {
        return new Reading(value, value, value);
    }

    /** The mean of the values at several places. An extreme that lies within {@code noise} of it does not count. */
    static Reading mean(double[] places, double noise) {
        var all = Arrays.stream(places).summaryStatistics();
        double mean = all.getAverage();
        return new Reading(
                mean,
                mean - all.getMin() > noise ? all.getMin() : mean,
                all.getMax() - mean > noise ? all.getMax() : mean);
    }
}
