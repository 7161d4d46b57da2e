package dev.shapeline.line.watch.unknown;

import dev.shapeline.line.watch.store.AnsweredPart;

/**
 * Chooses the rejects that are grouped. Grouping one costs several decisions, so a fast line has only a sample grouped, and
 * its cores go to the sorting. It goes by the parts' own times, and is shown every part. For one thread.
 */
public final class Ration {
    /** The sample is taken in runs this far apart, since neighbours on the contour topic are fetched together. */
    private static final long PERIOD_MS = 5_000;

    /** A period of so many parts costs nothing. Even if all are rejects, they take under a third of a core. */
    private static final int CALM_PARTS = 500;

    /** Rejects for each period, which is about 3% of a core, and the most that are saved up. */
    private static final int EARNED = 50;

    private static final int SAVED = 1_000;

    /** A part that is over a minute older than the latest shows a clock that was set back, and time is counted from it. */
    private static final int LATE_PERIODS = 12;

    private long period;
    private long parts;
    private long spent;
    private long left = SAVED;

    public boolean admits(AnsweredPart part) {
        long now = part.time() / PERIOD_MS;
        if (now < period - LATE_PERIODS) {
            period = now - 1;
        }
        if (now > period) {
            left = Math.min(SAVED, left + EARNED * (now - period) + (parts <= CALM_PARTS ? spent : 0));
            period = now;
            parts = 0;
            spent = 0;
        }
        parts++;
        if (left == 0 || !GroupProcessor.wants(part)) {
            return false;
        }
        left--;
        spent++;
        return true;
    }
}
