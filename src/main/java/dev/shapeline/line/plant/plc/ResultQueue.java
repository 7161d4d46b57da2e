package dev.shapeline.line.plant.plc;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The results that one PLC has not acknowledged, oldest first, bounded in number and in bytes. Not safe between threads. */
final class ResultQueue {
    static final int LAST_SEQUENCE = 65_535;

    /** The queues of a link hold the same newest results, so this bounds them all. */
    static final long MOST_BYTES = Math.max(16 << 20, Runtime.getRuntime().maxMemory() / 8);

    private final int capacity;
    private final Deque<Result> waiting = new ArrayDeque<>();
    private long bytes;
    private int sequence;

    /** The first result gets the number after {@code sequence}. */
    ResultQueue(int capacity, int sequence) {
        this.capacity = capacity;
        this.sequence = sequence % LAST_SEQUENCE + 1;
    }

    /**
     * Adds a result, and says how many were dropped for it. Those are the oldest but one: a PLC may be half way through
     * reading the oldest, and must not get one part's bin with another's trigger.
     */
    int add(Result result) {
        waiting.addLast(result);
        bytes += result.bytes();
        int dropped = 0;
        for (; waiting.size() > capacity || (bytes > MOST_BYTES && waiting.size() > 2); dropped++) {
            Result oldest = waiting.removeFirst();
            bytes -= waiting.removeFirst().bytes();
            waiting.addFirst(oldest);
        }
        return dropped;
    }

    /** Removes the oldest result if it has this number. Any other does nothing, so a PLC may repeat its last write. */
    boolean acknowledge(int number) {
        if (waiting.isEmpty() || number != sequence) {
            return false;
        }
        bytes -= waiting.removeFirst().bytes();
        sequence = sequence % LAST_SEQUENCE + 1;
        return true;
    }

    /** The oldest result's number, from 1 to 65535 and round again, or 0 when none waits. */
    int sequence() {
        return waiting.isEmpty() ? 0 : sequence;
    }

    @Nullable
    Result oldest() {
        return waiting.peekFirst();
    }

    Collection<Result> all() {
        return Collections.unmodifiableCollection(waiting);
    }
}
