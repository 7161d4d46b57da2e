package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Answers by verdict and by label. The verdicts are exact. So are the labels up to {@link #LABELS} of them; past that,
 * the half seen longest ago is forgotten and its parts are counted among the others.
 */
final class BinCounts {
    static final int LABELS = 10_000;
    static final int SHOWN = 40;

    private static final class Bin {
        final AtomicLong matched = new AtomicLong();
        final AtomicLong flawed = new AtomicLong();
        volatile long lastSeen;

        Bin(long lastSeen) {
            this.lastSeen = lastSeen;
        }
    }

    private record Row(String label, long matched, long flawed) {}

    private final Map<Verdict, AtomicLong> verdicts = new ConcurrentHashMap<>();
    private final Map<String, Bin> bins = new ConcurrentHashMap<>();
    private final AtomicBoolean forgetting = new AtomicBoolean();

    /** Counts the answer to part {@code number}. A reader never delays it. */
    void add(Answer answer, long number) {
        verdicts.computeIfAbsent(answer.verdict(), verdict -> new AtomicLong()).incrementAndGet();
        if (answer.label() != null) {
            Bin bin = bins.computeIfAbsent(answer.label(), label -> new Bin(number));
            (answer.verdict() == Verdict.MATCHED ? bin.matched : bin.flawed).incrementAndGet();
            bin.lastSeen = number;
            if (bins.size() > LABELS && forgetting.compareAndSet(false, true)) {
                forgetHalf();
                forgetting.set(false);
            }
        }
    }

    int labelsHeld() {
        return bins.size();
    }

    private void forgetHalf() {
        long[] seen =
                bins.values().stream().mapToLong(bin -> bin.lastSeen).sorted().toArray();
        bins.values().removeIf(bin -> bin.lastSeen < seen[seen.length / 2]);
    }

    /** Writes every verdict, the commonest labels, and what is left over for the other labels. */
    void describe(ObjectNode node) {
        ObjectNode byVerdict = node.putObject("verdicts");
        for (Verdict verdict : Verdict.values()) {
            byVerdict.put(
                    verdict.name(),
                    verdicts.getOrDefault(verdict, new AtomicLong()).get());
        }
        long matched = byVerdict.path(Verdict.MATCHED.name()).asLong();
        long flawed = byVerdict.path(Verdict.OUT_OF_TOLERANCE.name()).asLong();
        List<Row> rows = bins.entrySet().stream()
                .map(e -> new Row(
                        e.getKey(),
                        e.getValue().matched.get(),
                        e.getValue().flawed.get()))
                .sorted(Comparator.comparingLong((Row row) -> -row.matched() - row.flawed())
                        .thenComparing(Row::label))
                .toList();
        ArrayNode labels = node.putArray("labels");
        for (Row row : rows.subList(0, Math.min(SHOWN, rows.size()))) {
            labels.addObject()
                    .put("label", row.label())
                    .put("matched", row.matched())
                    .put("flawed", row.flawed());
            matched -= row.matched();
            flawed -= row.flawed();
        }
        if (rows.size() > SHOWN) {
            node.putObject("others").put("matched", Math.max(0, matched)).put("flawed", Math.max(0, flawed));
        }
    }
}
