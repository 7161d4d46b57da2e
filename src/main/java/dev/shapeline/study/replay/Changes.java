package dev.shapeline.study.replay;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a replay moves parts between outcomes, each of which is a label with a verdict. Use it from one thread. */
public final class Changes {
    /**
     * The parts of one outcome.
     *
     * @param rebinned those of the gained that were MATCHED to another label or bin, and are MATCHED to this one now
     */
    public record Row(@Nullable String label, Verdict verdict, long recorded, long gained, long lost, long rebinned) {
        public long replayed() {
            return recorded + gained - lost;
        }

        private Row plus(Row more) {
            return new Row(
                    label,
                    verdict,
                    recorded + more.recorded,
                    gained + more.gained,
                    lost + more.lost,
                    rebinned + more.rebinned);
        }
    }

    /** On a running line the last few contours have no answer yet. More than this share means that answers have expired or failed. */
    private static final double MOST_UNANSWERED = 0.05;

    private record Outcome(@Nullable String label, Verdict verdict) {}

    private final Map<Outcome, Row> rows = new HashMap<>();

    private long changedBins;

    /** Passes over a contour that has no recorded answer. */
    public void add(Replayed one) {
        MatchEvent event = one.recorded();
        if (event == null) {
            return;
        }
        changedBins += one.changesBin() ? 1 : 0;
        Answer recorded = event.answer();
        Answer replayed = one.answer();
        boolean changed = one.isChanged();
        add(new Row(recorded.label(), recorded.verdict(), 1, 0, changed ? 1 : 0, 0));
        if (changed) {
            boolean rebinned = recorded.verdict() == Verdict.MATCHED && replayed.verdict() == Verdict.MATCHED;
            add(new Row(replayed.label(), replayed.verdict(), 0, 1, 0, rebinned ? 1 : 0));
        }
    }

    private void add(Row row) {
        rows.merge(new Outcome(row.label(), row.verdict()), row, Row::plus);
    }

    /** The outcomes that gained or lost a part, by label, and those without a label last. */
    public List<Row> rows() {
        return rows.values().stream()
                .filter(row -> row.gained() + row.lost() > 0)
                .sorted(Comparator.comparing(Row::label, Comparator.nullsLast(Comparator.<String>naturalOrder()))
                        .thenComparing(Row::verdict))
                .toList();
    }

    /** Why the range's {@code contours} fail a limit on the share that changes its bin, in sentences. */
    public List<String> failures(double limit, long contours) {
        List<String> failures = new ArrayList<>();
        if (compared() == 0 || contours - compared() > MOST_UNANSWERED * contours) {
            failures.add("%d of %d contours could be compared with a recorded answer, which is too few to judge by"
                    .formatted(compared(), contours));
        }
        if ((double) changedBins / compared() > limit) {
            failures.add("%d of %d parts change their bin, and the limit is %s"
                    .formatted(changedBins, compared(), Numbers.percent(limit)));
        }
        return failures;
    }

    public long compared() {
        return rows.values().stream().mapToLong(Row::recorded).sum();
    }

    public long changed() {
        return rows.values().stream().mapToLong(Row::lost).sum();
    }
}
