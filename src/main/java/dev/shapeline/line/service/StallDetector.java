package dev.shapeline.line.service;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Notices a stream thread that has stopped, for whatever reason: mostly an output topic that takes no records. */
final class StallDetector {
    private final Duration longestSilence;

    private final Map<Thread, Long> lastSeen = new ConcurrentHashMap<>();

    StallDetector(Duration longestSilence) {
        this.longestSilence = longestSilence;
    }

    /** The calling thread has written, which shows that it is at work between two polls. */
    void wrote() {
        lastSeen.replace(Thread.currentThread(), System.nanoTime());
    }

    /** The calling thread polls, as it does several times a second when it has nothing to do. */
    void polls() {
        lastSeen.put(Thread.currentThread(), System.nanoTime());
    }

    Optional<String> stall() {
        return lastSeen.entrySet().stream()
                .filter(seen ->
                        seen.getKey().isAlive() && System.nanoTime() - seen.getValue() > longestSilence.toNanos())
                .findAny()
                .map(seen -> "a thread has been stuck for over " + longestSilence.toSeconds()
                        + " s: can Kafka take the answers?");
    }
}
