package dev.shapeline.line.plant.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.line.plant.gate.LinkMeters;
import dev.shapeline.line.plant.gate.Outcome;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What a PLC sees of the line, and what its writes do. No method blocks. */
public final class ModbusLink {
    static final int HOLDING_COUNT = 3;

    private static final int ACKNOWLEDGE = 0;
    private static final int CLEAR_OVERRUN = 1;
    private static final Duration BEAT = Duration.ofMillis(100);

    /** Far longer than any PLC's cycle. */
    private static final Duration SILENCE = Duration.ofSeconds(5);

    private final ResultQueue queue;
    private final Changeover changeover;
    private final boolean mayChangeOver;
    private final Supplier<Recipes> recipes;
    private final BooleanSupplier sorting;
    private final LinkMeters meters;
    private final Counter dropped;
    private final AtomicInteger heartbeat = new AtomicInteger();
    private final AtomicIntegerArray holding = new AtomicIntegerArray(HOLDING_COUNT);
    private volatile long lastBeat = System.nanoTime();
    private volatile long lastRequest = System.nanoTime() - SILENCE.toNanos();

    /**
     * Makes the registers, which {@link ModbusServer} serves.
     *
     * @param sorting whether a part that came now would get its result here
     * @param use puts a recipe in use, and returns once this instance decides with it
     */
    public ModbusLink(
            Settings settings,
            LinkMeters meters,
            BooleanSupplier sorting,
            Supplier<Recipes> recipes,
            Consumer<String> use) {
        this.meters = meters;
        this.sorting = sorting;
        this.recipes = recipes;
        // From a fixed start, a PLC that repeats its last acknowledgement would swallow a result after each restart.
        queue = new ResultQueue(
                settings.number(Setting.MODBUS_QUEUE),
                ThreadLocalRandom.current().nextInt(1 << Short.SIZE));
        changeover = new Changeover(recipes, use);
        mayChangeOver = settings.isOn(Setting.MODBUS_CHANGEOVER);
        dropped = meters.counter("dropped", "Results that the full queue has lost");
        meters.gauge(
                "waiting",
                "Results that the PLC has not acknowledged",
                () -> queue.view().waiting());
    }

    public void add(Outcome outcome) {
        if (queue.add(outcome)) {
            dropped.increment();
        }
    }

    /** Called by the thread that brings the results, so that the heartbeat stops with it. */
    public void tick() {
        if (System.nanoTime() - lastBeat >= BEAT.toNanos() && sorting.getAsBoolean()) {
            lastBeat = System.nanoTime();
            heartbeat.incrementAndGet();
        }
    }

    public Optional<String> trouble() {
        ResultQueue.View now = queue.view();
        if (System.nanoTime() - lastRequest >= SILENCE.toNanos()) {
            return Optional.of("no PLC is reading the results");
        }
        if (now.overrun()) {
            return Optional.of("the PLC has fallen behind, and results were lost");
        }
        return Optional.ofNullable(now.oldest())
                .filter(oldest -> System.nanoTime() - now.shownSince() >= SILENCE.toNanos())
                .map(oldest -> "the PLC does not acknowledge the results");
    }

    ByteBuffer inputs() {
        lastRequest = System.nanoTime();
        return Registers.of(
                heartbeat.get(),
                sorting.getAsBoolean(),
                queue.view(),
                recipes.get(),
                changeover.state(),
                System.currentTimeMillis());
    }

    /** What was last written to each. */
    ByteBuffer holding() {
        ByteBuffer out = ByteBuffer.allocate(2 * HOLDING_COUNT);
        IntStream.range(0, HOLDING_COUNT).forEach(i -> out.putShort((short) holding.get(i)));
        return out.rewind();
    }

    /** Says why a write is refused, if it is. 0 does nothing anywhere, so a PLC can write the whole block each cycle. */
    Optional<ExceptionCode> write(int register, int value) {
        holding.set(register, value);
        if (value == 0) {
            return Optional.empty();
        }
        switch (register) {
            case ACKNOWLEDGE ->
                queue.acknowledge(value)
                        .ifPresent(outcome -> meters.sent(outcome.decision(System.currentTimeMillis())));
            case CLEAR_OVERRUN -> queue.clearOverrun();
            default -> {
                return mayChangeOver ? changeover.request(value) : Optional.of(ExceptionCode.ILLEGAL_DATA_ADDRESS);
            }
        }
        return Optional.empty();
    }
}
