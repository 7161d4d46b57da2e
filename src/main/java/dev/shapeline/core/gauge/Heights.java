package dev.shapeline.core.gauge;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Values at even steps from 0 to a length, such as how far an edge lies from an axis. Immutable. */
final class Heights {
    /** An extreme is taken of the mean over this many pixels, which is about what a lens blurs anyway. */
    static final double EXTREME_PIXELS = 3;

    final double length;
    private final double[] values;

    Heights(double[] values, double length) {
        this.values = values;
        this.length = length;
    }

    static Heights of(int count, double length, DoubleUnaryOperator height) {
        double[] values = new double[count];
        Arrays.setAll(values, i -> height.applyAsDouble(i * length / (count - 1)));
        return new Heights(values, length);
    }

    int count() {
        return values.length;
    }

    double step() {
        return length / (values.length - 1);
    }

    /** Between the two nearest values, and level beyond the ends. */
    double at(double along) {
        double place = Math.max(0, Math.min(values.length - 1, along / step()));
        int before = Math.min((int) place, values.length - 2);
        return values[before] + (place - before) * (values[before + 1] - values[before]);
    }

    Heights minus(DoubleUnaryOperator other) {
        return of(values.length, length, along -> at(along) - other.applyAsDouble(along));
    }

    /** At {@code count} places, each in the middle of its share of a window. */
    double[] within(double middle, double window, int count) {
        double[] found = new double[count];
        Arrays.setAll(found, i -> at(middle + window * ((i + 0.5) / count - 0.5)));
        return found;
    }

    double mean(double middle, double window) {
        int count = 1 + (int) (2 * window / step());
        double sum = 0;
        for (double value : within(middle, window, count)) {
            sum += value;
        }
        return sum / count;
    }

    /** Each value as the mean over a few pixels, or as it is where {@code pixel} is 0. */
    Heights smoothed(double pixel) {
        return of(values.length, length, along -> mean(along, EXTREME_PIXELS * pixel));
    }

    double greatest() {
        return Arrays.stream(values).max().orElseThrow();
    }

    double least() {
        return Arrays.stream(values).min().orElseThrow();
    }

    /** Of the line that fits them. The ends weigh little, so that a few teeth do not tilt it. */
    double slope() {
        double moment = 0;
        double spread = 0;
        for (int i = 0; i < values.length; i++) {
            double x = 2.0 * i / (values.length - 1) - 1;
            double weight = (1 - x * x) * (1 - x * x);
            moment += weight * x * values[i];
            spread += weight * x * x;
        }
        return moment / spread / (length / 2);
    }
}
