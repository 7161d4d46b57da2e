package dev.shapeline.line.parts;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What this instance's tasks still owe the one that gathers. A view that was sent in time must not be given up because the line
 * is behind, or because a thread answers many contours before it polls again. Safe on any thread.
 */
final class Underway {
    /** A task that is behind and has answered nothing for this long has caught up. */
    private static final long LONGEST_ANSWER_MS = 1_000;

    /** A sighting that has not arrived by then never will, as its transaction was aborted. */
    private static final long LONGEST_WAY_MS = 30_000;

    /** The time of a partition's latest contour, and until when the next one is to be expected. */
    private record Answering(long contourTime, long until) {}

    private final Map<Integer, Answering> partitions = new ConcurrentHashMap<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong heard = new AtomicLong();

    void answered(int partition, long contourTime, long now) {
        partitions.put(partition, new Answering(contourTime, now + Math.min(now - contourTime, LONGEST_ANSWER_MS)));
    }

    void sent(long now) {
        sent.accumulateAndGet(now, Math::max);
    }

    void heard(long sentAt) {
        heard.accumulateAndGet(sentAt, Math::max);
    }

    /** The time up to which every sighting that was sent on from here has arrived. */
    long heardUpTo(long now) {
        long latest = heard.get();
        return sent.get() <= latest ? now : Math.min(now, Math.max(latest, now - LONGEST_WAY_MS));
    }

    /** Whether a task is still working through contours that were sent by this time. */
    boolean isBehind(long contourTime, long now) {
        return partitions.values().stream().anyMatch(task -> task.contourTime() <= contourTime && now < task.until());
    }
}
