package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/** Throughput and latency for each of the last {@link #SECONDS} seconds. Adding takes no lock. */
final class RecentLoad {
    static final int SECONDS = 60;

    /** Latencies are kept to two digits, in microseconds up to a year. */
    private static final long LONGEST = TimeUnit.DAYS.toMicros(365);

    private static final int DIGITS = 2;

    private static final class Second {
        final long number;
        final AtomicInteger parts = new AtomicInteger();
        final AtomicLong ahead = new AtomicLong();
        final AtomicInteger rejects = new AtomicInteger();
        final Histogram latencies = new AtomicHistogram(LONGEST, DIGITS);

        Second(long number) {
            this.number = number;
        }
    }

    private final AtomicReferenceArray<Second> ring = new AtomicReferenceArray<>(SECONDS + 2);

    /** Counts a part in a second since the start. A negative latency is that of a clock which is ahead, and is kept apart. */
    void add(long second, long latencyMicros, boolean rejected) {
        Second held =
                ring.updateAndGet(slot(second), old -> old == null || old.number < second ? new Second(second) : old);
        held.parts.incrementAndGet();
        if (latencyMicros < 0) {
            held.ahead.accumulateAndGet(-latencyMicros, Math::max);
        } else {
            held.latencies.recordValue(Math.min(LONGEST, latencyMicros));
        }
        if (rejected) {
            held.rejects.incrementAndGet();
        }
    }

    /** Writes the whole seconds before {@code now}, oldest first, and the percentiles over them all. */
    void describe(long now, ObjectNode node) {
        ArrayNode seconds = node.put("window", SECONDS).putArray("seconds");
        Histogram all = new Histogram(LONGEST, DIGITS);
        long ahead = 0;
        for (long second = Math.max(0, now - SECONDS); second < now; second++) {
            Second stored = ring.get(slot(second));
            ObjectNode row = seconds.addObject().put("parts", 0).put("rejects", 0);
            if (stored != null && stored.number == second) {
                Histogram latencies = new Histogram(LONGEST, DIGITS);
                latencies.add(stored.latencies);
                all.add(latencies);
                ahead = Math.max(ahead, stored.ahead.get());
                percentiles(latencies, row.put("parts", stored.parts.get()).put("rejects", stored.rejects.get()));
            }
        }
        percentiles(all, node.put("aheadMs", TimeUnit.MICROSECONDS.toMillis(ahead)));
    }

    private int slot(long second) {
        return (int) (second % ring.length());
    }

    /** Writes p50 and p99 in milliseconds, unless there was no part. */
    private static void percentiles(Histogram latencies, ObjectNode node) {
        if (latencies.getTotalCount() > 0) {
            node.put("p50", latencies.getValueAtPercentile(50) / 1000f)
                    .put("p99", latencies.getValueAtPercentile(99) / 1000f);
        }
    }
}
