package dev.shapeline.line.plant.link;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Notices when the process has stood still, as in a pause of its machine or a long garbage collection. What is read from
 * a socket just afterwards may have waited there all the while. Safe on any thread.
 */
public final class Standstills implements AutoCloseable {
    private static final long TICK_MS = 50;

    /** A busy machine leaves shorter gaps between ticks. */
    private static final long SHORTEST_MS = 250;

    /** How long waiting input is taken to come for, or as long as the standstill lasted if that is less. */
    private static final long AFTERWARDS_MS = Duration.ofSeconds(2).toMillis();

    /** It goes on coming for as long as one message follows another this closely. */
    private static final long BACK_TO_BACK_MS = 20;

    private final LongSupplier clock;
    private final List<Standstill> recent = new ArrayList<>();
    private final ScheduledExecutorService ticking = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "standstills");
        thread.setDaemon(true);
        return thread;
    });
    private long lastTick;
    private long lastArrival;

    private record Standstill(long from, long to) {}

    /** The clock is the time of day, in milliseconds: no other goes on while a machine is suspended. */
    Standstills(LongSupplier clock) {
        this.clock = clock;
        lastTick = clock.getAsLong();
    }

    public static Standstills watch() {
        Standstills standstills = new Standstills(System::currentTimeMillis);
        var unused = standstills.ticking.scheduleWithFixedDelay(standstills::tick, 0, TICK_MS, TimeUnit.MILLISECONDS);
        return standstills;
    }

    synchronized long tick() {
        long now = clock.getAsLong();
        recent.removeIf(one -> now - one.to() > one.to() - one.from()
                || (now - one.to() > AFTERWARDS_MS && now - lastArrival > BACK_TO_BACK_MS));
        if (now - lastTick >= SHORTEST_MS) {
            recent.add(new Standstill(lastTick, now));
        }
        lastTick = now;
        return now;
    }

    /** The earliest time at which input that is read now can have reached this machine. */
    synchronized Instant arrival() {
        lastArrival = tick();
        return Instant.ofEpochMilli(
                recent.isEmpty() ? lastArrival : recent.get(0).from());
    }

    @Override
    public void close() {
        ticking.shutdownNow();
    }
}
