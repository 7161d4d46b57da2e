package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.match.answer.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers by verdict, and by label those that were matched and out of tolerance.
 *
 * @param since in milliseconds since the epoch; null when there has been nothing to count
 * @param wholeLine whether they are those of all instances and all runs
 */
record AnswerTotals(
        @Nullable Long since,
        boolean wholeLine,
        Map<String, Long> verdicts,
        Map<String, Long> matched,
        Map<String, Long> flawed) {
    static final int SHOWN = 40;

    private record Row(String label, long matched, long flawed) {}

    /** Writes every verdict, the commonest labels, and what is left over for the other labels. */
    void describe(ObjectNode node) {
        ObjectNode byVerdict =
                node.put("since", since).put("wholeLine", wholeLine).putObject("verdicts");
        for (Verdict verdict : Verdict.values()) {
            byVerdict.put(verdict.name(), verdicts.getOrDefault(verdict.name(), 0L));
        }
        long otherMatched = byVerdict.path(Verdict.MATCHED.name()).asLong();
        long otherFlawed = byVerdict.path(Verdict.OUT_OF_TOLERANCE.name()).asLong();
        List<Row> rows = Stream.concat(matched.keySet().stream(), flawed.keySet().stream())
                .distinct()
                .map(label -> new Row(label, matched.getOrDefault(label, 0L), flawed.getOrDefault(label, 0L)))
                .sorted(Comparator.comparingLong((Row row) -> -row.matched() - row.flawed())
                        .thenComparing(Row::label))
                .toList();
        // The watch counts the labels that it has no room for under the empty name.
        List<Row> shown =
                rows.stream().filter(row -> !row.label().isEmpty()).limit(SHOWN).toList();
        ArrayNode labels = node.putArray("labels");
        for (Row row : shown) {
            labels.addObject()
                    .put("label", row.label())
                    .put("matched", row.matched())
                    .put("flawed", row.flawed());
            otherMatched -= row.matched();
            otherFlawed -= row.flawed();
        }
        if (rows.size() > shown.size()) {
            node.putObject("others").put("matched", Math.max(0, otherMatched)).put("flawed", Math.max(0, otherFlawed));
        }
    }
}
