package dev.shapeline.line.plant.mqtt;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** A pause that doubles with each failure. It varies, so that the lines of a plant do not all come back at once. */
final class Backoff {
    private final long shortest;
    private final long longest;
    private long next;
    private long until = System.nanoTime();

    Backoff(Duration shortest, Duration longest) {
        this.shortest = shortest.toNanos();
        this.longest = longest.toNanos();
        next = this.shortest;
    }

    void begin() {
        until = System.nanoTime() + ThreadLocalRandom.current().nextLong(next * 3 / 4, next + 1);
        next = Math.min(longest, 2 * next);
    }

    void reset() {
        next = shortest;
    }

    boolean isOver() {
        return System.nanoTime() - until >= 0;
    }
}
