package dev.shapeline.core.control;

import org.jspecify.annotations.Nullable;

/**
 * The smallest shifts that a {@link DriftChart} should care for. Without them, a line whose values hardly scatter would
 * signal a change that no tolerance feels.
 */
public final class LeastSpread {
    /** Of the largest deviation, as a share of its limit. */
    public static final double DEVIATION = 0.02;

    /** Of the rms deviation, as a share of that limit. An rms is about half the largest. */
    public static final double RMS = 0.01;

    /** A share of the width between two limits: what {@link #DEVIATION} is of a limit on either side. */
    private static final double OF_WIDTH = 0.01;

    /** A share of a value that has no two limits: 0.01 mm in 20, which is a fiftieth of ISO 2768's coarse class. */
    private static final double OF_VALUE = 5e-4;

    /** Keeps a value of 0, such as the angle of parallel edges, from having no spread. */
    private static final double SMALLEST = 1e-3;

    private LeastSpread() {}

    /** Of a measure with these limits, whose values lie near {@code value}. */
    public static double of(@Nullable Double min, @Nullable Double max, double value) {
        return min != null && max != null && max > min
                ? OF_WIDTH * (max - min)
                : Math.max(SMALLEST, OF_VALUE * Math.abs(value));
    }
}
