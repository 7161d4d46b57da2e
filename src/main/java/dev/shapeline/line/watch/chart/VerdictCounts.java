package dev.shapeline.line.watch.chart;

import dev.shapeline.line.watch.store.AnsweredPart;
import java.util.Map;
import java.util.TreeMap;

/** Answers by verdict and by cause. Stored. */
final class VerdictCounts {
    private final Map<String, Long> verdicts = new TreeMap<>();
    private final Map<String, Long> causes = new TreeMap<>();

    void add(AnsweredPart part) {
        verdicts.merge(part.verdict().name(), 1L, Long::sum);
        if (part.cause() != null) {
            causes.merge(part.cause().name(), 1L, Long::sum);
        }
    }

    Map<String, Long> verdicts() {
        return new TreeMap<>(verdicts);
    }

    Map<String, Long> causes() {
        return new TreeMap<>(causes);
    }
}
