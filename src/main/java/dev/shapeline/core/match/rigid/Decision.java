package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.geometry.Teaching;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict that the trials of one query lead to.
 *
 * @param first the trial that the verdict, the pose and the deviation are about
 */
record Decision(
        Verdict verdict, @Nullable String label, @Nullable String reason, Inspection first) {

    /** Decides from at least one trial, nearest first. */
    static Decision of(List<Inspection> trials) {
        Inspection passed = firstPassing(trials);
        return passed != null ? ofPassed(passed, trials) : ofFailed(trials);
    }

    private static Decision ofPassed(Inspection first, List<Inspection> trials) {
        String label = labelOf(first);
        for (Inspection rival : trials) {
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
    private static Decision ofFailed(List<Inspection> trials) {
        Inspection first = trials.get(0);
        for (Inspection trial : trials) {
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
    private static @Nullable Inspection firstPassing(List<Inspection> trials) {
        Inspection nearest = null;
        for (Inspection trial : trials) {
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

    private static String labelOf(Inspection trial) {
        String flipped = teaching(trial).flippedLabel();
        return trial.mirrored() && flipped != null ? flipped : trial.entry.label();
    }

    private static boolean isTurnedAway(Inspection trial) {
        return trial.mirrored() && teaching(trial).rejectFlipped();
    }

    private static Teaching teaching(Inspection trial) {
        return trial.entry.specimen.shape().teaching();
    }
}
