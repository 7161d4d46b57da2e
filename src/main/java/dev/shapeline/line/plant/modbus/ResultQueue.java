package dev.shapeline.line.plant.modbus;

import dev.shapeline.line.client.Outcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The results that a PLC has not acknowledged, oldest first, in bounded number. Safe on any thread. */
final class ResultQueue {
    private static final int LAST_SEQUENCE = 65_535;

    private final int capacity;
    private final Deque<Result> waiting = new ArrayDeque<>();
    private int sequence;
    private boolean overrun;
    private long shownSince;

    /** Sequence numbers go from 1 to 65535, and then start again. */
    record Result(int sequence, Outcome outcome) {}

    /**
     * The queue at one moment.
     *
     * @param shownSince when the oldest became that, by {@link System#nanoTime}
     */
    record View(int waiting, @Nullable Result oldest, long shownSince, boolean overrun) {}

    /** The first result gets the number after {@code sequence}. */
    ResultQueue(int capacity, int sequence) {
        this.capacity = capacity;
        this.sequence = sequence;
    }

    /**
     * Adds a result, and says whether another was dropped for it. That is the second oldest: a PLC may be half way through
     * reading the oldest, and must not get one part's bin with another's trigger.
     */
    synchronized boolean add(Outcome outcome) {
        boolean full = waiting.size() == capacity;
        if (full) {
            Result oldest = waiting.removeFirst();
            waiting.removeFirst();
            waiting.addFirst(oldest);
            overrun = true;
        }
        int shown = waiting.isEmpty() ? 0 : waiting.getFirst().sequence();
        do {
            sequence = sequence % LAST_SEQUENCE + 1;
        } while (sequence == shown);
        shownSince = waiting.isEmpty() ? System.nanoTime() : shownSince;
        waiting.addLast(new Result(sequence, outcome));
        return full;
    }

    /** Removes the oldest result if it has this number. Any other does nothing, so a PLC may repeat its last write. */
    synchronized Optional<Outcome> acknowledge(int number) {
        if (waiting.isEmpty() || waiting.getFirst().sequence() != number) {
            return Optional.empty();
        }
        shownSince = System.nanoTime();
        return Optional.of(waiting.removeFirst().outcome());
    }

    synchronized void clearOverrun() {
        overrun = false;
    }

    synchronized View view() {
        return new View(waiting.size(), waiting.peekFirst(), shownSince, overrun);
    }
}
