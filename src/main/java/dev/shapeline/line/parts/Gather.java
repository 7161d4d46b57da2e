package dev.shapeline.line.parts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.gather.Gathering;
import dev.shapeline.core.part.gather.Gatherings;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.support.TerminalText;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the {@link Gatherings} on the wall clock, and stores them. Each is one value of the store and knows which contours it has
 * had, so it is sound whichever of its versions a crash has left in the changelog.
 */
final class Gather extends ContextualProcessor<String, byte[], byte[], byte[]> implements Gatherings.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Gather.class);
    private static final Duration TICK = Duration.ofMillis(10);

    /** The tasks that answer the missing views may take this much longer to resume. */
    private static final long TAKE_OVER_MS = 2_000;

    private final PartsTopology line;
    private final Underway underway;
    private final Map<String, Camera> cameras = new HashMap<>();

    /** The keys whose state in the store is behind, for want of room. */
    private final Set<String> unsaved = new HashSet<>();

    private Gatherings gatherings = new Gatherings(this);

    /** The sighting at hand, as it was written. */
    private byte @Nullable [] written;

    /** A followed camera, and how many of its dropped frames have been counted. */
    private record Camera(String name, long dropped) {}

    Gather(PartsTopology line, Underway underway) {
        this.line = line;
        this.underway = underway;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        super.init(context);
        gatherings = new Gatherings(this);
        long now = context.currentSystemTimeMs();
        try (KeyValueIterator<String, byte[]> all = store().all()) {
            all.forEachRemaining(one -> {
                Gathering gathering = Journal.read(one.value);
                gatherings.resume(one.key, gathering, now + TAKE_OVER_MS);
                gathering
                        .follower()
                        .ifPresent(follower -> cameras.put(one.key, new Camera(gathering.whole(), follower.dropped())));
            });
        }
        context.schedule(
                TICK,
                PunctuationType.WALL_CLOCK_TIME,
                time -> gatherings.advance(
                        underway.heardUpTo(time), contourTime -> underway.isBehind(contourTime, time)));
    }

    @Override
    public void process(Record<String, byte[]> record) {
        underway.heard(record.timestamp());
        written = record.value();
        gatherings.see(
                StoredFormat.read(record.value(), Sighting.class), context().currentSystemTimeMs());
    }

    @Override
    public void decided(Joined part, Gathering by) {
        MatchEvent event = MatchEvent.of(part, line.topics().contours().name(), by.revision(), line.settings());
        line.listener().decided(event, part.time());
        Record<byte[], byte[]> record =
                new Record<>(by.whole().getBytes(UTF_8), line.topics().parts().write(event), part.time());
        CarriedHeaders.keepSourceTimestamp(record.headers(), part.source().time());
        context().forward(record);
    }

    @Override
    public void changed(String key, Gathering gathering, boolean seen) {
        int room = line.limits().output() - key.getBytes(UTF_8).length;
        byte[] value =
                Journal.after(unsaved.contains(key) ? null : store().get(key), gathering, seen ? written : null, room);
        if (value.length <= room) {
            store().put(key, value);
            unsaved.remove(key);
        } else if (unsaved.add(key)) {
            LOG.warn(
                    "The open parts of '{}' would not outlive a crash: raise record.max.bytes",
                    TerminalText.line(gathering.whole()));
        }
        gathering.follower().ifPresent(follower -> {
            Camera before = cameras.put(key, new Camera(gathering.whole(), follower.dropped()));
            line.cameras().dropped(follower.dropped() - (before == null ? 0 : before.dropped()));
            line.cameras().report(gathering.whole(), follower.troubles());
        });
    }

    @Override
    public void forgotten(String key) {
        store().put(key, null);
        unsaved.remove(key);
        Optional.ofNullable(cameras.remove(key))
                .ifPresent(camera -> line.cameras().report(camera.name(), List.of()));
    }

    /** It would fail again at each start, and stop every other camera with it. */
    @Override
    public void failed(Gathering gathering, RuntimeException fault) {
        LOG.error("The open parts of '{}' are given up", TerminalText.line(gathering.whole()), fault);
    }

    /** Another instance may follow the cameras from here on. */
    @Override
    public void close() {
        cameras.values().forEach(camera -> line.cameras().report(camera.name(), List.of()));
        cameras.clear();
    }

    private KeyValueStore<String, byte[]> store() {
        return context().getStateStore(PartsTopology.STORE);
    }
}
