package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Throughput and latency for each of the last {@link #SECONDS} seconds. Adding takes no lock. */
final class RecentLoad {
    static final int SECONDS = 60;

    /** Latencies are counted in bins this far apart, so a percentile is within 5% of the truth, up to an hour. */
    private static final double RATIO = 1.1;

    private static final int BINS = 232;

    private static final class Second {
        final long number;
        final AtomicInteger rejects = new AtomicInteger();
        final AtomicIntegerArray latencies = new AtomicIntegerArray(BINS);

        Second(long number) {
            this.number = number;
        }
    }

    private final AtomicReferenceArray<Second> ring = new AtomicReferenceArray<>(SECONDS + 2);

    /** Counts a part in a second since the start. A latency below a microsecond counts as one. */
    void add(long second, long latencyMicros, boolean rejected) {
        Second held =
                ring.updateAndGet(slot(second), old -> old == null || old.number < second ? new Second(second) : old);
        long bin = Math.round(Math.log((double) Math.max(1, latencyMicros)) / Math.log(RATIO));
        held.latencies.incrementAndGet((int) Math.min(BINS - 1, bin));
        if (rejected) {
            held.rejects.incrementAndGet();
        }
    }

    /** Writes the whole seconds before {@code now}, oldest first, and the percentiles over them all. */
    void describe(long now, ObjectNode node) {
        ArrayNode seconds = node.put("window", SECONDS).putArray("seconds");
        long[] all = new long[BINS];
        for (long second = Math.max(0, now - SECONDS); second < now; second++) {
            Second stored = ring.get(slot(second));
            Second held = stored != null && stored.number == second ? stored : new Second(second);
            long[] latencies = new long[BINS];
            Arrays.setAll(latencies, held.latencies::get);
            Arrays.setAll(all, bin -> all[bin] + latencies[bin]);
            ObjectNode row = seconds.addObject();
            row.put("parts", Arrays.stream(latencies).sum()).put("rejects", held.rejects.get());
            percentiles(latencies, row);
        }
        percentiles(all, node);
    }

    private int slot(long second) {
        return (int) (second % ring.length());
    }

    /** Writes p50 and p99 in milliseconds, unless there was no part. */
    private static void percentiles(long[] bins, ObjectNode node) {
        long total = Arrays.stream(bins).sum();
        if (total > 0) {
            node.put("p50", percentile(bins, total * 0.5)).put("p99", percentile(bins, total * 0.99));
        }
    }

    private static float percentile(long[] bins, double rank) {
        int bin = 0;
        long below = bins[0];
        while (below < rank) {
            below += bins[++bin];
        }
        return (float) (Math.pow(RATIO, bin) / 1000);
    }
}
