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

/** The series of one link to the plant, and the warning that its results are late. */
public final class LinkMeters {
    private static final Logger LOG = LoggerFactory.getLogger(LinkMeters.class);

    private final MeterRegistry registry;
    private final String link;
    private final Counter late;
    private final AtomicBoolean warned = new AtomicBoolean();

    public LinkMeters(MeterRegistry registry, String link) {
        this.registry = registry;
        this.link = link;
        late = Counter.builder("shapeline.late")
                .description("Results that went out as bin 0 because they were late")
                .tag("link", link)
                .register(registry);
    }

    /** Counts a result that has gone out, and logs the first late one. */
    public void sent(Decision decision) {
        if (decision.late()) {
            late.increment();
            if (!warned.getAndSet(true)) {
                LOG.warn(
                        "{}: a result was late, and went out as bin 0. Its part was seen at {}. If that is not so, check the clocks of camera and broker",
                        link,
                        Instant.ofEpochMilli(decision.seenAt()));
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
