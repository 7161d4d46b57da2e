package dev.shapeline.line.plant.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.Outcomes;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.support.TerminalText;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** What a PLC sees of the line, and what its writes do. No method blocks. */
public final class ModbusLink implements Link, Outcomes.Listener {
    static final int HOLDING_COUNT = 3;

    private static final int ACKNOWLEDGE = 0;
    private static final int CLEAR_OVERRUN = 1;
    private static final Duration BEAT = Duration.ofMillis(100);

    /** Far longer than any PLC's cycle. */
    private static final Duration SILENCE = Duration.ofSeconds(5);

    private final ResultQueue queue;
    private final Changeover changeover;
    private final boolean mayChangeOver;
    private final Service service;
    private final Outcomes outcomes;
    private final ModbusServer server;
    private final LinkMeters meters;
    private final Counter dropped;
    private final AtomicInteger heartbeat = new AtomicInteger();
    private final AtomicIntegerArray holding = new AtomicIntegerArray(HOLDING_COUNT);
    private volatile long lastBeat = System.nanoTime();
    private volatile long lastRequest = System.nanoTime() - SILENCE.toNanos();

    /** Starts listening, or throws with a message that names the address. */
    public ModbusLink(LineClient line, LinkMeters meters, Service service) {
        Settings settings = line.cluster().settings();
        this.meters = meters;
        this.service = service;
        // From a fixed start, a PLC that repeats its last acknowledgement would swallow a result after each restart.
        queue = new ResultQueue(
                settings.number(Setting.MODBUS_QUEUE),
                ThreadLocalRandom.current().nextInt(1 << Short.SIZE));
        changeover = new Changeover(this::recipes, name -> changeOver(line.cluster(), name));
        mayChangeOver = settings.isOn(Setting.MODBUS_CHANGEOVER);
        dropped = meters.counter("dropped", "Results that the full queue has lost");
        meters.gauge(
                "waiting",
                "Results that the PLC has not acknowledged",
                () -> queue.view().waiting());
        outcomes = line.outcomes();
        outcomes.listen(this);
        server = new ModbusServer(settings.text(Setting.MODBUS_HOST), settings.number(Setting.MODBUS_PORT), this);
    }

    /** Whether a part that came now would get its result here. */
    private boolean isSorting() {
        return service.notReady().isEmpty() && outcomes.fault().isEmpty();
    }

    private Recipes recipes() {
        return service.pipeline().map(pipeline -> pipeline.gallery().recipes()).orElse(Recipes.NONE);
    }

    /** Returns once this instance decides with the recipe. */
    private void changeOver(Cluster cluster, String recipe) {

        MatchSettings matching = service.pipeline()
                .map(Pipeline::settings)
                .orElseGet(() -> cluster.settings().matching(Map.of()));
        GalleryClient.Applied applied = GalleryClient.of(cluster)
                .change(RecipePlans.use(recipe, null), matching, false, null, note -> note + ", by Modbus");
        // A PLC cannot be shown the review, so the log has it.
        Review review = applied.preview().review();
        Stream.concat(review.losses().stream(), review.change().warnings().stream())
                .forEach(said ->
                        LoggerFactory.getLogger(Changeover.class).info("Changeover: {}", TerminalText.line(said)));

        if (service.pipeline(applied.revision()).isEmpty()) {
            throw new ClusterException("it is written, but has not reached this instance");
        }
    }

    @Override
    public void add(Outcome outcome) {
        if (queue.add(outcome)) {
            dropped.increment();
        }
    }

    /** Called by the thread that brings the results, so that the heartbeat stops with it. */
    @Override
    public void tick() {
        if (System.nanoTime() - lastBeat >= BEAT.toNanos() && isSorting()) {
            lastBeat = System.nanoTime();
            heartbeat.incrementAndGet();
        }
    }

    @Override
    public Optional<String> trouble() {
        return outcomes.fault().or(this::troubleOfPlc);
    }

    @Override
    public void close() {
        server.close();
    }

    private Optional<String> troubleOfPlc() {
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
                heartbeat.get(), isSorting(), queue.view(), recipes(), changeover.state(), System.currentTimeMillis());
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
