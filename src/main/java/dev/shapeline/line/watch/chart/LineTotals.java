package dev.shapeline.line.watch.chart;

import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.watch.store.AnsweredPart;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All answers of the line. Stored. */
final class LineTotals {
    private static final int MOST_LABELS = 1_000;

    /** With the names of this many characters together, the record stays far below Kafka's usual limit. */
    private static final int MOST_CHARACTERS = 100_000;

    private final VerdictCounts counts = new VerdictCounts();
    private final Map<String, Long> matched = new TreeMap<>();
    private final Map<String, Long> flawed = new TreeMap<>();
    private int characters;
    private long since = Long.MAX_VALUE;
    private long until;

    void add(AnsweredPart part) {
        counts.add(part);
        since = Math.min(since, part.time());
        until = Math.max(until, part.time());
        String label = part.label();
        if (label != null) {
            Map<String, Long> labels = part.verdict() == Verdict.MATCHED ? matched : flawed;
            if (!labels.containsKey(label) && labels.size() < MOST_LABELS && characters < MOST_CHARACTERS) {
                labels.put(label, 0L);
                characters += label.length();
            }
            labels.merge(labels.containsKey(label) ? label : "", 1L, Long::sum);
        }
    }

    Totals event(Totals.@Nullable Gate gate) {
        return new Totals(
                Instant.ofEpochMilli(since),
                Instant.ofEpochMilli(until),
                counts.verdicts(),
                counts.causes(),
                new TreeMap<>(matched),
                new TreeMap<>(flawed),
                gate);
    }
}
