package dev.shapeline.core.inspect;

/**
 * The work that one decision may take, counted in points measured and not in time, so that a replay agrees. For one
 * thread.
 */
public final class Budget {
    /** About a second of one core: a thousand times a usual decision, and enough for a sieve of 1,900 holes. */
    public static final long POINTS = 4_000_000;

    /** The decision must end here. */
    public static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Exceeded() {
            super(null, null, false, false);
        }
    }

    private long left;

    public Budget(long points) {
        left = points;
    }

    /** Throws {@link Exceeded} before work that would go past the budget. */
    public void spend(long points) {
        left -= points;
        if (left < 0) {
            throw new Exceeded();
        }
    }
}
