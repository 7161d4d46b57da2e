package dev.shapeline.core.control;

import org.jspecify.annotations.Nullable;

/**
 * The count, mean and spread of some values, by Welford's method.
 *
 * @param squares the sum of the squared distances from the mean
 */
public record Summary(long count, double mean, double squares, double least, double most) {
    public static final Summary EMPTY = new Summary(0, 0, 0, 0, 0);

    public static Summary of(double... values) {
        Summary all = EMPTY;
        for (double value : values) {
            all = all.plus(value);
        }
        return all;
    }

    public Summary plus(double value) {
        if (count == 0) {
            return new Summary(1, value, 0, value, value);
        }
        double next = mean + (value - mean) / (double) (count + 1);
        return new Summary(
                count + 1,
                next,
                squares + (value - mean) * (value - next),
                Math.min(least, value),
                Math.max(most, value));
    }

    public double range() {
        return most - least;
    }

    /** The sample's standard deviation; 0 for fewer than two values. */
    public double spread() {
        return count < 2 ? 0 : Math.sqrt(squares / (double) (count - 1));
    }

    /** The distance from the mean to the nearer limit, in three spreads. Null without a limit or without a spread. */
    public @Nullable Double ppk(@Nullable Double min, @Nullable Double max) {
        return index(spread(), min, max);
    }

    /** The same in the spread within subgroups of these values. */
    public @Nullable Double cpk(Subgroups within, @Nullable Double min, @Nullable Double max) {
        return index(within.spread(), min, max);
    }

    private @Nullable Double index(double spread, @Nullable Double min, @Nullable Double max) {
        double room = Math.min(
                min == null ? Double.POSITIVE_INFINITY : mean - min,
                max == null ? Double.POSITIVE_INFINITY : max - mean);
        double index = room / (3 * spread);
        return Double.isFinite(index) ? index : null;
    }
}
