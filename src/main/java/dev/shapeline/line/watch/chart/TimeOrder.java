package dev.shapeline.line.watch.chart;

import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.watch.store.AnsweredPart;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Holds parts back for a moment, and gives them out in the order in which they were sent. Partitions are answered and read
 * in runs, so that a burst would otherwise look like a value that drifts up and jumps back, once for each. Waits are
 * counted in ticks, so that a pause of this thread does not end them.
 */
final class TimeOrder {
    /** A partition that has been quiet has this long to bring an earlier part. */
    private static final int LEAST_TICKS = 2;

    /** A partition that has brought a part within this long may bring more, and is waited for. */
    private static final int BUSY_TICKS = 3;

    /** No part waits longer, whatever a sender's clock says. */
    private static final int MOST_TICKS = 20;

    /** About 25 MB. */
    private static final int MOST_HELD = 50_000;

    private record Progress(long time, long tick) {}

    private final KeyValueStore<byte[], byte[]> held;
    private final Map<Integer, Progress> partitions = new HashMap<>();
    /** The newest time that had been seen at each of the last ticks, the latest first. */
    private final List<Long> newestAtTicks = new ArrayList<>();

    private long newest = -1;
    private long ticks;

    TimeOrder(KeyValueStore<byte[], byte[]> held) {
        this.held = held;
        try (KeyValueIterator<byte[], byte[]> last = held.reverseAll()) {
            newest = last.hasNext() ? ByteBuffer.wrap(last.next().key).getLong() : -1;
        }
    }

    void add(AnsweredPart part, byte[] stored) {
        held.put(
                ByteBuffer.allocate(20)
                        .putLong(part.time())
                        .putInt(part.partition())
                        .putLong(part.offset())
                        .array(),
                stored);
        partitions.merge(
                part.partition(),
                new Progress(part.time(), ticks),
                (old, now) -> new Progress(Math.max(old.time(), now.time()), ticks));
        newest = Math.max(newest, part.time());
    }

    /** Hands over the parts that are due, for as long as the taker returns true. */
    void tick(Predicate<AnsweredPart> taker) {
        ticks++;
        partitions.values().removeIf(progress -> ticks - progress.tick() > BUSY_TICKS);
        long slowest =
                partitions.values().stream().mapToLong(Progress::time).min().orElse(Long.MAX_VALUE);
        long due = Math.max(Math.min(slowest, newestAgo(LEAST_TICKS)), newestAgo(MOST_TICKS));
        newestAtTicks.add(0, newest);
        newestAtTicks
                .subList(Math.min(MOST_TICKS, newestAtTicks.size()), newestAtTicks.size())
                .clear();

        long surplus = held.approximateNumEntries() - MOST_HELD;
        try (KeyValueIterator<byte[], byte[]> all = held.all()) {
            for (boolean more = true; more && all.hasNext(); surplus--) {
                KeyValue<byte[], byte[]> next = all.next();
                if (surplus <= 0 && ByteBuffer.wrap(next.key).getLong() > due) {
                    return;
                }
                held.put(next.key, null);
                more = taker.test(StoredFormat.read(next.value, AnsweredPart.class));
            }
        }
    }

    private long newestAgo(int ago) {
        return newestAtTicks.size() < ago ? -1 : newestAtTicks.get(ago - 1);
    }
}
