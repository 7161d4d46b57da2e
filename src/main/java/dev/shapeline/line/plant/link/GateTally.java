package dev.shapeline.line.plant.link;

import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.GivenCounts;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.WithheldRun;
import dev.shapeline.support.TerminalText;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the first record of each part, for the metrics, the page and the trouble. Safe on any thread. */
final class GateTally {
    /** How many parts are known again: as many as a PLC's longest queue holds. */
    static final int REMEMBERED = 30_000;

    private static final Logger LOG = LoggerFactory.getLogger(GateTally.class);

    private final long started = System.currentTimeMillis();
    private final MeterRegistry meters;
    private final Map<Given.Key, Given.Result> recent = new LinkedHashMap<>();
    private final GivenCounts counts = new GivenCounts();
    private final WithheldRun run = new WithheldRun();

    GateTally(MeterRegistry meters) {
        this.meters = meters;
        for (Given.Reason reason : Given.Reason.values()) {
            if (reason != Given.Reason.NONE && reason != Given.Reason.OTHER) {
                counter(0, reason);
            }
        }
    }

    /** Only the instance that wrote a record has it in its metrics, so that their sum counts each part once. */
    synchronized void add(Given part, boolean ours) {
        if (recent.putIfAbsent(part.key(), part.result()) != null) {
            return;
        }
        if (recent.size() > REMEMBERED) {
            recent.remove(recent.keySet().iterator().next());
        }
        if (ours) {
            counter(part.bin(), part.reason()).increment();
        }
        if (ours || part.givenAt() >= started) {
            boolean wasWell = trouble().isEmpty();
            counts.add(part);
            run.add(part, System.currentTimeMillis());
            trouble().filter(any -> wasWell).ifPresent(why -> LOG.warn("At the gate, {}", TerminalText.line(why)));
        }
    }

    synchronized Optional<Given.Result> recent(Given.Key part) {
        return Optional.ofNullable(recent.get(part));
    }

    synchronized Totals.Gate totals() {
        return counts.totals();
    }

    synchronized Optional<String> trouble() {
        return run.trouble(System.currentTimeMillis());
    }

    private Counter counter(int bin, Given.Reason reason) {
        return Counter.builder("shapeline.parts")
                .description("Parts, by the bin that they were really given and the reason for bin 0")
                .tags("bin", String.valueOf(bin), "reason", reason.name())
                .register(meters);
    }
}
