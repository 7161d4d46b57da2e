package dev.shapeline.line.service;

import dev.shapeline.line.registry.Registry;
import dev.shapeline.line.registry.RegistryException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits out an outage of the registry, on the thread that needs a schema, so that no good record is taken for a bad one.
 * Only {@link #stop} ends the wait, with a {@link CancellationException}.
 */
final class PatientRegistry implements Registry {
    private static final Logger LOG = LoggerFactory.getLogger(PatientRegistry.class);
    private static final long FIRST_PAUSE_MS = 50;
    private static final long LONGEST_PAUSE_MS = 2_000;

    private final Registry registry;
    /** A reply that takes longer than this counts as an outage, whatever comes of it. */
    private static final long SLOW_NANOS = Duration.ofSeconds(2).toNanos();

    private record Wait(String fault, long countsFrom) {}

    private final Map<Thread, Wait> waiting = new ConcurrentHashMap<>();
    private volatile boolean stopped;

    PatientRegistry(Registry registry) {
        this.registry = registry;
    }

    /** Asked only at the start, where failing is better than waiting. */
    @Override
    public int id(String subject, String schemaText) {
        return registry.id(subject, schemaText);
    }

    @Override
    public Optional<String> schema(int id) {
        waiting.put(
                Thread.currentThread(),
                new Wait("the schema registry is slow to give schema " + id, System.nanoTime() + SLOW_NANOS));
        try {
            for (long pause = FIRST_PAUSE_MS; !stopped; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
                try {
                    return registry.schema(id);
                } catch (RegistryException e) {
                    waiting.put(Thread.currentThread(), new Wait(String.valueOf(e.getMessage()), System.nanoTime()));
                    if (pause == FIRST_PAUSE_MS) {
                        LOG.warn("Waiting for schema {}: {}", id, e.getMessage());
                    }
                }
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waiting.remove(Thread.currentThread());
        }
        throw new CancellationException("stopped waiting for schema " + id);
    }

    /** What is wrong with the registry, while any thread waits for it. */
    Optional<String> outage() {
        return waiting.values().stream()
                .filter(wait -> System.nanoTime() - wait.countsFrom() >= 0)
                .map(Wait::fault)
                .findAny();
    }

    void stop() {
        stopped = true;
    }
}
