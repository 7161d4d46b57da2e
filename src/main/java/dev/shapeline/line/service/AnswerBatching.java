package dev.shapeline.line.service;

import java.time.Duration;
import org.apache.kafka.clients.producer.Callback;

/**
 * Lets a stream thread's answers go out in batches while it is behind, and each at once otherwise. A request to the
 * broker costs nearly as much as a decision, and {@code linger.ms} would delay the answers of an idle line too.
 *
 * <p>A producer sends nothing while one of its callbacks runs, so that is where the answers are held.
 */
final class AnswerBatching {
    /** A thread is behind with this many contours in hand: more than a frame usually holds, and some 20 ms of work. */
    static final int BEHIND = 32;

    /** About as long as the work in hand takes, so a hold adds no more than the backlog does. */
    static final Duration HOLD = Duration.ofMillis(25);

    private final Duration longest;
    private int inHand;
    private long holds;
    private boolean flushing;

    AnswerBatching(Duration longest) {
        this.longest = longest;
    }

    /** The thread has fetched so many contours. */
    synchronized void fetched(int contours) {
        inHand = contours;
        wakeIfCaughtUp();
    }

    /** The thread writes a contour's outcome. Returns the callback to send it with. */
    synchronized Callback wrote(Callback whenWritten) {
        inHand--;
        wakeIfCaughtUp();
        long holdsBefore = holds;
        return (written, fault) -> {
            whenWritten.onCompletion(written, fault);
            if (fault == null) {
                hold(holdsBefore);
            }
        };
    }

    /** Holds nothing back during a flush. */
    void flush(Runnable flush) {
        setFlushing(true);
        try {
            flush.run();
        } finally {
            setFlushing(false);
        }
    }

    private synchronized void setFlushing(boolean now) {
        flushing = now;
        wakeIfCaughtUp();
    }

    private boolean isBehind() {
        return inHand >= BEHIND && !flushing;
    }

    private void wakeIfCaughtUp() {
        if (!isBehind()) {
            notifyAll();
        }
    }

    /** Only the first answer of a batch begins a hold. */
    @SuppressWarnings("WaitNotInLoop") // Waking early only makes one batch smaller.
    private synchronized void hold(long holdsBefore) {
        if (holdsBefore == holds && isBehind()) {
            holds++;
            try {
                wait(longest.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
