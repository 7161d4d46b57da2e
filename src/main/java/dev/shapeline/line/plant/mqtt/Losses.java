package dev.shapeline.line.plant.mqtt;

import dev.shapeline.support.TerminalText;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Counts lost messages, logs the first of a run, and shows them as a trouble for a while. Safe on any thread. */
final class Losses {
    /** Long enough for a scrape and a glance at the page. */
    private static final Duration SHOWN = Duration.ofSeconds(30);

    private final Counter counter;
    private String last = "";
    private long lastAt = System.nanoTime() - SHOWN.toNanos();

    Losses(Counter counter) {
        this.counter = counter;
    }

    synchronized void add(long count, String what) {
        if (trouble().isEmpty()) {
            LoggerFactory.getLogger(Losses.class).warn("MQTT: {}", TerminalText.line(what));
        }
        last = what;
        lastAt = System.nanoTime();
        counter.increment((double) count);
    }

    synchronized Optional<String> trouble() {
        return System.nanoTime() - lastAt < SHOWN.toNanos() ? Optional.of(last) : Optional.empty();
    }
}
