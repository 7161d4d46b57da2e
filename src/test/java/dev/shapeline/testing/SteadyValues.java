package dev.shapeline.testing;

import java.util.SplittableRandom;

/** Kinds of values that a steady line gives, and that a control chart must not call drift. */
public enum SteadyValues {
    NORMAL,
    EXPONENTIAL,
    LOGNORMAL,
    ROUNDED_TO_TWO_SPREADS,
    ONE_IN_TEN_A_STEP_UP,
    ONE_IN_FIFTY_AN_OUTLIER,
    FOUR_CAVITIES,
    CORRELATED_BY_HALF;

    /** The nth value, after {@code last}. */
    public double next(SplittableRandom random, int n, double last) {
        double normal = random.nextGaussian();
        return switch (this) {
            case NORMAL -> normal;
            case EXPONENTIAL -> random.nextExponential();
            case LOGNORMAL -> Math.exp(normal);
            case ROUNDED_TO_TWO_SPREADS -> Math.rint(normal / 2 + 0.2);
            case ONE_IN_TEN_A_STEP_UP -> random.nextInt(10) == 0 ? 1 : 0;
            case ONE_IN_FIFTY_AN_OUTLIER -> random.nextInt(50) == 0 ? 40 : normal;
            case FOUR_CAVITIES -> 3 * (n % 4) + normal;
            case CORRELATED_BY_HALF -> 0.5 * last + normal;
        };
    }
}
