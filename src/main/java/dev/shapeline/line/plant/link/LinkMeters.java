package dev.shapeline.line.plant.link;

import dev.shapeline.line.event.Decision;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one link to the plant reports: its series, and which results it has handed over. No method blocks. */
public final class LinkMeters {
    private static final Logger LOG = LoggerFactory.getLogger(LinkMeters.class);

    private final MeterRegistry registry;
    private final String link;
    private final GateLog gate;
    private final Standstills standstills;
    private final Counter late;
    private final AtomicBoolean warned = new AtomicBoolean();

    public LinkMeters(MeterRegistry registry, String link, GateLog gate, Standstills standstills) {
        this.gate = gate;
        this.standstills = standstills;
        gate.use(link);
        this.registry = registry;
        this.link = link;
        late = Counter.builder("shapeline.late")
                .description("Results that went out as bin 0 because they were late")
                .tag("link", link)
                .register(registry);
    }

    /** When input that is read now has arrived, at the earliest. It stands for a {@code capturedAt} that is left out. */
    public Instant arrival() {
        return standstills.arrival();
    }

    /** A request has begun whose reply will hand over results. Run what is returned when it has ended. */
    public Runnable asking() {
        return gate.asking();
    }

    /** A PLC has read this result, and has not acknowledged it yet. */
    public void shown(Decision decision) {
        gate.shown(link, decision);
    }

    /** A subscriber has been sent this result. That counts as given only where no PLC takes results. */
    public void announced(Decision decision) {
        gate.announced(link, decision);
        countIfLate(decision);
    }

    /** The other side has this result, as it was last shown. */
    public void sent(Decision decision) {
        gate.taken(link, decision);
        countIfLate(decision);
    }

    /** The first is logged. */
    private void countIfLate(Decision decision) {
        if (decision.late()) {
            late.increment();
            if (!warned.getAndSet(true)) {
                LOG.warn(
                        "{}: a result was late, and went out as bin 0. Its part was seen at {}, and deadline.ms is {}. Raise that if the gate is further away, or check the clocks of camera and broker",
                        link,
                        Instant.ofEpochMilli(decision.seenAt()),
                        decision.expiresAt() - decision.seenAt());
            }
        }
    }

    public Counter counter(String name, String description) {
        return Counter.builder("shapeline." + link + "." + name)
                .description(description)
                .register(registry);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder("shapeline." + link + "." + name, value)
                .description(description)
                .register(registry);
    }

    public void up(Supplier<Optional<String>> trouble) {
        Gauge.builder("shapeline.link.up", () -> trouble.get().isEmpty() ? 1 : 0)
                .description("1 while nothing is wrong with a link to the plant")
                .tag("link", link)
                .register(registry);
    }
}
