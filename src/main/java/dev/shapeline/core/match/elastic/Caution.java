package dev.shapeline.core.match.elastic;

/**
 * The one setting that trades false rejects against wrong bins and strangers. What is turned away at one level is turned
 * away at every higher one, and no level changes the first candidate.
 */
record Caution(double level) {
    /** Each step of 1 divides the limits by this, which about halves the strangers accepted on the Swedish leaves. */
    private static final double LIMIT_STEP = 1.15;
    /**
     * The lead that a label needs shrinks with this power of its samples, up to the 25 that it was chosen on. It was set for
     * under one wrong bin in 2,000 Swedish leaves.
     */
    private static final double SAMPLE_POWER = 0.125;

    private static final int MOST_SAMPLES = 25;
    /** A stranger tends to be both far out and between two labels. At its limit, a label needs this ratio to the next. */
    private static final double RATIO_AT_LIMIT = 0.8;

    /** The share of a label's limit that is used up at this level, from the share at level 1. */
    double used(double share) {
        return share * StrictMath.pow(LIMIT_STEP, level - 1);
    }

    /**
     * Whether a label is far enough ahead of another.
     *
     * @param samples the fewer that either has
     * @param used see {@link #used}
     */
    boolean clear(double nearer, double farther, int samples, double used) {
        double lead = (1 - Margin.RATIO) / StrictMath.pow(Math.max(1, Math.min(MOST_SAMPLES, samples)), SAMPLE_POWER);
        return nearer + Margin.GAP
                < farther * Math.min(StrictMath.pow(1 - lead, level), RATIO_AT_LIMIT / Math.min(1, used));
    }
}
