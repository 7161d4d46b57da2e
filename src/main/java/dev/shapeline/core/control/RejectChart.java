package dev.shapeline.core.control;

/**
 * A Bernoulli CUSUM chart (Reynolds and Stoumbos, 1999) of whether parts are turned away. It signals a jump from the usual
 * share, which it learns as it goes. The constants were set with DriftStudy.
 *
 * @param learned how many parts {@code usual} rests on
 * @param up the log likelihood ratio of a jump, as {@code down} is of a fall
 * @param level the share among the latest parts
 */
public record RejectChart(int learned, double usual, double up, double down, boolean signals, double level) {
    public static final RejectChart START = new RejectChart(0, 0, 0, 0, false, 0);

    /** Chance reaches this ratio less than once in a million parts. */
    private static final double LIMIT = 13;

    /** Nothing is judged before this many parts. */
    private static final int FEWEST = 50;

    /** The usual share is that of about this many parts. */
    private static final int MEMORY = 2_000;

    /** A jump multiplies the odds of a reject by this, and adds at least {@link #LEAST_JUMP} to their share. */
    private static final double JUMP_ODDS = 4;

    private static final double LEAST_JUMP = 0.1;

    /** No share is taken to be nearer to 0 or 1, so that three or four rejects in a row are no jump. */
    private static final double LEAST_SHARE = 0.01;

    /** Past this ratio a jump may have begun, which must not become usual. */
    private static final double SUSPECT = 5;

    private static final double LEVEL_WEIGHT = 0.05;

    /** The chart after one more part. After a fall, as when a new part has been taught, it learns anew. */
    public RejectChart next(boolean rejected) {
        double value = rejected ? 1 : 0;
        int count = Math.min(MEMORY, learned + 1);
        double mean = usual + (value - usual) / count;
        if (learned < FEWEST) {
            return new RejectChart(count, mean, 0, 0, false, mean);
        }
        double moved = level + LEVEL_WEIGHT * (value - level);
        double steady = atMost(usual);
        if (signals) {
            // It ends nearer to the usual share than it began, so that a share in between signals once.
            double sum = Math.min(LIMIT / 2, up + ratio(rejected, steady, (steady + jump(steady)) / 2));
            return new RejectChart(learned, usual, Math.max(0, sum), 0, sum > 0, moved);
        }
        double above = Math.max(0, up + ratio(rejected, steady, jump(steady)));
        double steadyPasses = atMost(1 - usual);
        double below = Math.max(0, down + ratio(!rejected, steadyPasses, jump(steadyPasses)));
        if (below >= LIMIT) {
            return START;
        }
        return above < SUSPECT
                ? new RejectChart(count, mean, above, below, false, moved)
                : new RejectChart(learned, usual, above, below, above >= LIMIT, moved);
    }

    /** A learned share, raised by its standard error. */
    private double atMost(double share) {
        double raised = share + Math.sqrt((share * (1 - share) + 1.0 / learned) / learned);
        return Math.max(LEAST_SHARE, Math.min(1 - LEAST_SHARE, raised));
    }

    private static double jump(double share) {
        double byOdds = JUMP_ODDS * share / (1 - share + JUMP_ODDS * share);
        return Math.max(byOdds, share + LEAST_JUMP * (1 - share));
    }

    private static double ratio(boolean happened, double steady, double jumped) {
        return StrictMath.log(happened ? jumped / steady : (1 - jumped) / (1 - steady));
    }
}
