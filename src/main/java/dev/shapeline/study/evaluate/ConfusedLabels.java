package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts which label is taken for which, also where the part was turned away and so reached no bin. */
final class ConfusedLabels {
    /**
     * The parts of one truth that were taken for another label.
     *
     * @param turnedAway false rejects for which the other label came first, or was the rival
     */
    record Pair(String truth, boolean taught, String other, long wrongBin, long turnedAway) {
        private Pair plus(Pair more) {
            return new Pair(truth, taught, other, wrongBin + more.wrongBin, turnedAway + more.turnedAway);
        }
    }

    private record Key(String truth, boolean taught, String other) {}

    private final Map<Key, Pair> pairs = new HashMap<>();

    void add(Observation seen) {
        String other = other(seen);
        if (other != null && !other.equals(seen.truth())) {
            pairs.merge(
                    new Key(seen.truth(), seen.taught(), other),
                    new Pair(seen.truth(), seen.taught(), other, seen.accepted() ? 1 : 0, seen.accepted() ? 0 : 1),
                    Pair::plus);
        }
    }

    /** Those with most wrong bins first, and then those with most false rejects. */
    List<Pair> gravestFirst() {
        return pairs.values().stream()
                .sorted(Comparator.comparingLong(Pair::wrongBin)
                        .thenComparingLong(Pair::turnedAway)
                        .reversed()
                        .thenComparing(Pair::truth)
                        .thenComparing(Pair::taught)
                        .thenComparing(Pair::other))
                .toList();
    }

    private static @Nullable String other(Observation seen) {
        Answer answer = seen.answer();
        if (!seen.falseReject()) {
            return seen.wrongBin() ? answer.label() : null;
        }
        Candidate runnerUp = answer.runnerUp();
        return answer.verdict() == Verdict.AMBIGUOUS && seen.firstRight() && runnerUp != null
                ? runnerUp.label()
                : seen.firstLabel();
    }
}
