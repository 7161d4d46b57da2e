package dev.shapeline.study.simulate;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.Locale;

/** Holds answers against the truth of a {@link Conveyor}. Safe to share between threads. */
public final class Tally {
    private long sorted;
    private long turnedAway;
    private long falseRejects;
    private long wrongBins;

    /** Counts a part, and says whether it went where it belongs. */
    public synchronized boolean add(Conveyor.Part part, Answer answer) {
        String bin = part.bin();
        if (answer.verdict() != Verdict.MATCHED) {
            turnedAway += bin == null ? 1 : 0;
            falseRejects += bin == null ? 0 : 1;
            return bin == null;
        }
        boolean right = bin != null && bin.equals(answer.label());
        sorted += right ? 1 : 0;
        wrongBins += right ? 0 : 1;
        return right;
    }

    public synchronized long parts() {
        return sorted + turnedAway + falseRejects + wrongBins;
    }

    /** Sound parts that were not MATCHED. */
    public synchronized long falseRejects() {
        return falseRejects;
    }

    /** Parts MATCHED to another label than their own, and flawed or strange parts MATCHED to any. */
    public synchronized long wrongBins() {
        return wrongBins;
    }

    /** The running tally, on one line. */
    @Override
    public synchronized String toString() {
        return String.format(
                Locale.ROOT,
                "%,d parts: %,d in the right bin, %,d rightly turned away, %,d falsely rejected, %,d in a wrong bin",
                parts(),
                sorted,
                turnedAway,
                falseRejects,
                wrongBins);
    }
}
