package dev.shapeline.rigid;

import dev.shapeline.answer.Verdict;
import dev.shapeline.geometry.Teaching;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict that the trials of one query lead to.
 *
 * @param first the trial that the verdict, the pose and the deviation are about
 */
record Decision(
        Verdict verdict, @Nullable String label, @Nullable String reason, Trial first) {

    /** Decides from at least one trial, nearest first. */
    static Decision of(List<Trial> trials) {
        Trial passed = firstPassing(trials);
        return passed != null ? ofPassed(passed, trials) : ofFailed(trials);
    }

    private static Decision ofPassed(Trial first, List<Trial> trials) {
        String label = labelOf(first);
        for (Trial rival : trials) {
            // Where both hands of a part are taught, each fits the other mirrored, and the plain fit stands.
            boolean otherHand = rival.mirrored() && !first.mirrored() && !first.isClearlyFartherThan(rival);
            boolean sameBin = labelOf(rival).equals(label) && isTurnedAway(rival) == isTurnedAway(first);
            if (!sameBin && !otherHand && rival.holesAgree() && !rival.isClearlyFartherThan(first)) {
                return new Decision(Verdict.AMBIGUOUS, null, Reasons.ambiguous(label, labelOf(rival)), first);
            }
        }
        return isTurnedAway(first)
                ? new Decision(Verdict.UNKNOWN, null, Reasons.flipped(first), first)
                : new Decision(Verdict.MATCHED, label, null, first);
    }

    /** The search has looked most closely at the trial that it found nearest. */
    private static Decision ofFailed(List<Trial> trials) {
        Trial first = trials.get(0);
        for (Trial trial : trials) {
            if (trial.depth.compareTo(first.depth) > 0) {
                first = trial;
            }
        }
        if (!first.recognisable()) {
            return new Decision(Verdict.UNKNOWN, null, Reasons.unknown(first), first);
        }
        return isTurnedAway(first)
                ? new Decision(Verdict.UNKNOWN, null, Reasons.flipped(first), first)
                : new Decision(Verdict.OUT_OF_TOLERANCE, labelOf(first), Reasons.flaw(first), first);
    }

    /** The nearest trial that passes, unless that is mirrored and a plain one is about as near. */
    private static @Nullable Trial firstPassing(List<Trial> trials) {
        Trial nearest = null;
        for (Trial trial : trials) {
            if (trial.passes()) {
                nearest = nearest == null ? trial : nearest;
                if (!trial.mirrored()
                        && (trial.entry.label().equals(nearest.entry.label())
                                || !trial.isClearlyFartherThan(nearest))) {
                    return trial;
                }
            }
        }
        return nearest;
    }

    private static String labelOf(Trial trial) {
        String flipped = teaching(trial).flippedLabel();
        return trial.mirrored() && flipped != null ? flipped : trial.entry.label();
    }

    private static boolean isTurnedAway(Trial trial) {
        return trial.mirrored() && teaching(trial).rejectFlipped();
    }

    private static Teaching teaching(Trial trial) {
        return trial.entry.specimen.shape().teaching();
    }
}
