package dev.shapeline.study.evaluate;

/**
 * A count out of a total, with its 95% Wilson score interval. With a total of 0 the value is NaN and the interval is
 * from 0 to 1.
 *
 * @param repeats how many runs over the same shapes were pooled. They are not independent, so the interval is as wide
 *     as that of one run
 */
public record Rate(long count, long total, int repeats) {
    private static final double Z = 1.959963984540054;

    public double value() {
        return (double) count / total;
    }

    public double low() {
        return count == 0 ? 0 : bound(-Z);
    }

    public double high() {
        return count == total ? 1 : bound(Z);
    }

    private double bound(double z) {
        double n = (double) total / repeats;
        double p = value();
        return (p + z * z / (2 * n) + z * Math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))) / (1 + z * z / n);
    }
}
