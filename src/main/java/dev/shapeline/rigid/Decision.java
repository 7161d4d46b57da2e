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
            boolean otherHand = rival.mirrored() && !first.mirrored() && !isClearlyNearer(rival, first);
            boolean sameBin = labelOf(rival).equals(label) && isTurnedAway(rival) == isTurnedAway(first);
            if (!sameBin && !otherHand && rival.holesAgree() && !isClearlyNearer(first, rival)) {
                return new Decision(Verdict.AMBIGUOUS, null, Reasons.ambiguous(label, labelOf(rival)), first);
            }
        }
        return isTurnedAway(first)
                ? new Decision(Verdict.UNKNOWN, null, Reasons.flipped(first), first)
                : new Decision(Verdict.MATCHED, label, null, first);
    }

    private static Decision ofFailed(List<Trial> trials) {
        Trial first = trials.get(0);
        for (Trial trial : trials) {
            if (!trial.rough) {
                first = trial;
                break;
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
                        && (trial.entry.label().equals(nearest.entry.label()) || !isClearlyNearer(nearest, trial))) {
                    return trial;
                }
            }
        }
        return nearest;
    }

    /** Nearer overall, or at the worst place, by more than noise could make it. */
    private static boolean isClearlyNearer(Trial trial, Trial other) {
        double noise = Math.max(0.01 * trial.tolerance, 0.05 * trial.query.boundary.pixel);
        return other.rms > 1.5 * trial.rms + noise || (other.max > 2 * trial.max + 4 * noise && other.rms > trial.rms);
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
