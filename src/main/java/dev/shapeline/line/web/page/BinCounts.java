package dev.shapeline.line.web.page;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * This instance's answers by verdict and by label. The verdicts are exact. So are the labels up to {@link #LABELS} of them; past that,
 * the half seen longest ago is forgotten and its parts are counted among the others.
 */
final class BinCounts {
    static final int LABELS = 10_000;

    private static final class Bin {
        final AtomicLong matched = new AtomicLong();
        final AtomicLong flawed = new AtomicLong();
        volatile long lastSeen;

        Bin(long lastSeen) {
            this.lastSeen = lastSeen;
        }
    }

    private final Map<Verdict, AtomicLong> verdicts = new ConcurrentHashMap<>();
    private final Map<String, Bin> bins = new ConcurrentHashMap<>();
    private final AtomicBoolean forgetting = new AtomicBoolean();

    /** AnswerTotals the answer to part {@code number}. A reader never delays it. */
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

    /** A copy, which may lack the last few answers. */
    AnswerTotals since(long started) {
        AnswerTotals counts = new AnswerTotals(started, false, new HashMap<>(), new HashMap<>(), new HashMap<>());
        verdicts.forEach((verdict, count) -> counts.verdicts().put(verdict.name(), count.get()));
        bins.forEach((label, bin) -> {
            counts.matched().put(label, bin.matched.get());
            counts.flawed().put(label, bin.flawed.get());
        });
        return counts;
    }
}
