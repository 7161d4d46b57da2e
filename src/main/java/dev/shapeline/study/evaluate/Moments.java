package dev.shapeline.study.evaluate;

/** The mean, spread and range of a stream of numbers, by Welford's method. */
final class Moments {
    private long count;
    private double mean;
    private double squares;
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;

    void add(double value) {
        double step = value - mean;
        count++;
        mean += step / count;
        squares += step * (value - mean);
        least = Math.min(least, value);
        most = Math.max(most, value);
    }

    long count() {
        return count;
    }

    double mean() {
        return mean;
    }

    /** The sum of the squared distances from the mean. */
    double squares() {
        return squares;
    }

    double range() {
        return most - least;
    }
}
