package dev.shapeline.bench;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * Sends events round a {@link Loop}, and times each from when it was due. So a stall anywhere, in this sender too, counts
 * against every event that it delays.
 */
final class LoadGenerator implements AutoCloseable {
    /** Enough that the line never runs dry, and few enough that it is soon drained. */
    private static final int BACKLOG = 4_000;

    /** Ends a saturated turn early, before a fast line fills the disk. */
    private static final long MOST_BYTES = 1L << 30;

    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Loop loop;
    private final Semaphore answers = new Semaphore(0);

    private final Set<Long> untimed = ConcurrentHashMap.newKeySet();
    private long sent;
    private LongStream.Builder latencies = LongStream.builder();

    /** {@code opener} gets what its loop must call with each event that comes back. */
    LoadGenerator(Function<LongConsumer, Loop> opener) {
        loop = opener.apply(this::answered);
    }

    /** Sends on a fixed schedule, whatever comes back, and returns every latency in nanoseconds. */
    LongStream paced(int perSecond, Duration length) throws InterruptedException {
        return paced(perSecond, length, any -> true);
    }

    /** The same for some events, by their numbers among all that were sent. */
    LongStream paced(int perSecond, Duration length, LongPredicate timed) throws InterruptedException {
        takeLatencies();
        int count = (int) Math.max(1, perSecond * length.toMillis() / 1_000);
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
            long due = start + i * 1_000_000_000L / perSecond;
            for (long wait = due - System.nanoTime(); wait > 0; wait = due - System.nanoTime()) {
                LockSupport.parkNanos(wait);
            }
            if (!timed.test(sent++)) {
                untimed.add(due);
            }
            loop.send(due);
        }
        await(count);
        return takeLatencies();
    }

    /** Keeps a backlog before the line, and returns the answers a second from the first send to the last answer. */
    double saturated(Duration length) throws InterruptedException {
        long start = System.nanoTime();
        long first = sent;
        long bytes = 0;
        for (long now = start; now - start < length.toNanos() && bytes < MOST_BYTES; now = System.nanoTime()) {
            if (sent++ - first >= BACKLOG) {
                await(1);
            }
            bytes += loop.send(now);
        }
        await((int) Math.min(sent - first, BACKLOG));
        return (sent - first) * 1e9 / (System.nanoTime() - start);
    }

    long sent() {
        return sent;
    }

    /** A percentile of latencies in order. */
    static double millis(long[] sorted, int percent) {
        return sorted[(sorted.length * percent + 99) / 100 - 1] / 1e6;
    }

    private void await(int count) throws InterruptedException {
        if (!answers.tryAcquire(count, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException("events were left unanswered");
        }
    }

    private synchronized void answered(long due) {
        if (!untimed.remove(due)) {
            latencies.add(System.nanoTime() - due);
        }
        answers.release();
    }

    private synchronized LongStream takeLatencies() {
        LongStream taken = latencies.build();
        latencies = LongStream.builder();
        return taken;
    }

    @Override
    public void close() {
        loop.close();
    }
}
