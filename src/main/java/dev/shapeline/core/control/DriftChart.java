package dev.shapeline.core.control;

/**
 * Page's two-sided CUSUM chart of single values, which learns its baseline from the first ones. Scores are clipped, so
 * that skewed or quantised values and lone outliers do not set it off. The constants were set with DriftStudy.
 *
 * @param up the sum of the scores above the slack, in spreads, as {@code down} is of those below
 * @param direction 1 or -1 from the value at which it signals until the values are back, else 0
 * @param level a moving average of the latest values
 */
public record DriftChart(Summary baseline, double up, double down, int direction, double level) {
    public static final DriftChart START = new DriftChart(Summary.EMPTY, 0, 0, 0, 0);

    /** The sum at which it signals. */
    public static final double LIMIT = 14;

    /** Nothing is judged before this many values. */
    private static final int FEWEST = 30;

    /** The baseline is fixed after this many, or it would follow a slow drift. */
    private static final int BASELINE = 200;

    /** A smaller shift, in spreads, adds nothing. */
    private static final double SLACK = 1;

    /** A signal ends only under a smaller shift than it began with, so that a slow drift signals once. */
    private static final double SLACK_TO_END = 0.5;

    /** With the limit and the slack, this makes seven values the fewest that can signal. */
    private static final double LARGEST_SCORE = 3;

    /** Past this sum a shift may have begun, which the baseline must not learn. */
    private static final double SUSPECT = 4;

    /** The baseline takes an outlier as if it were this many spreads off. */
    private static final double LARGEST_LEARNED = 5;

    /** A spread from n values is widened by this over the root of n: about two of its standard errors. */
    private static final double DOUBT = 1.5;

    private static final double LEVEL_WEIGHT = 0.15;

    /**
     * The chart after one more value.
     *
     * @param leastSpread above 0: the smallest shift that matters, however steady the baseline was
     */
    public DriftChart next(double value, double leastSpread) {
        if (baseline.count() < FEWEST) {
            Summary learned = baseline.plus(value);
            return new DriftChart(learned, 0, 0, 0, learned.mean());
        }
        double spread = spread(leastSpread);
        double offset = (value - baseline.mean()) / spread;
        double score = clip(offset, LARGEST_SCORE);
        double moved = level + LEVEL_WEIGHT * (value - level);
        if (direction != 0) {
            double sum = Math.min(LIMIT, Math.max(up, down) + direction * score - SLACK_TO_END);
            return sum > 0 ? signalling(direction, sum, moved) : new DriftChart(baseline, 0, 0, 0, moved);
        }
        double above = Math.max(0, up + score - SLACK);
        double below = Math.max(0, down - score - SLACK);
        if (Math.max(above, below) >= LIMIT) {
            return signalling(above > below ? 1 : -1, LIMIT, moved);
        }
        boolean learns = baseline.count() < BASELINE && Math.max(up, down) < SUSPECT;
        return new DriftChart(
                learns ? baseline.plus(baseline.mean() + spread * clip(offset, LARGEST_LEARNED)) : baseline,
                above,
                below,
                0,
                moved);
    }

    /** The same for a value of which less is better, such as a deviation: after a fall, the baseline is learned anew. */
    public DriftChart nextUpwards(double value, double leastSpread) {
        DriftChart next = next(value, leastSpread);
        return next.direction < 0 ? START : next;
    }

    /** The unit of the scores. */
    public double spread(double leastSpread) {
        return Math.max(
                leastSpread, baseline.spread() * (1 + DOUBT / Math.sqrt((double) Math.max(1, baseline.count()))));
    }

    private DriftChart signalling(int way, double sum, double moved) {
        return new DriftChart(baseline, way > 0 ? sum : 0, way < 0 ? sum : 0, way, moved);
    }

    private static double clip(double value, double bound) {
        return Math.max(-bound, Math.min(bound, value));
    }
}
