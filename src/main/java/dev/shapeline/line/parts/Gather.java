package dev.shapeline.line.parts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.gather.Gathering;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.support.TerminalText;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a {@link Gathering} for each key, and gives it the clock. Each is one value of the store and knows which contours it has
 * had, so it is sound whichever of its versions a crash has left in the changelog.
 *
 * <p>A wait counts from when this task saw its beginning, or took over. A line that works off a backlog therefore does not give
 * up views that are still in its topics.
 */
final class Gather extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private static final Logger LOG = LoggerFactory.getLogger(Gather.class);
    private static final Duration TICK = Duration.ofMillis(10);

    /** The tasks that answer the missing views may take this much longer to resume. */
    private static final long TAKE_OVER_MS = 2_000;

    private final PartsTopology line;
    private final Map<String, Open> open = new HashMap<>();
    private final TreeSet<Open> byDue =
            new TreeSet<>(Comparator.comparingLong(Open::due).thenComparing(Open::key));

    /** {@code due} is when its wait ends or, if nothing waits, when it is forgotten. */
    private record Open(String key, Gathering gathering, long due) {}

    Gather(PartsTopology line) {
        this.line = line;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        super.init(context);
        open.clear();
        byDue.clear();
        long now = context.currentSystemTimeMs();
        try (KeyValueIterator<String, byte[]> all = store().all()) {
            all.forEachRemaining(
                    one -> schedule(one.key, StoredFormat.read(one.value, Gathering.class), now + TAKE_OVER_MS));
        }
        context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, this::tick);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        Sighting sighting = StoredFormat.read(record.value(), Sighting.class);
        Open before = open.get(sighting.key());
        Gathering gathering = before == null ? new Gathering() : before.gathering();
        Optional<Sighting.Place> waited = gathering.waitingSince();
        if (step(sighting.key(), gathering, () -> gathering.see(sighting))
                && (waited.isEmpty() || !waited.equals(gathering.waitingSince()))) {
            schedule(sighting.key(), gathering, context().currentSystemTimeMs());
        }
    }

    private void tick(long now) {
        while (!byDue.isEmpty() && byDue.first().due() <= now) {
            Open due = byDue.first();
            if (due.gathering().waitingSince().isEmpty()) {
                forget(due.key());
            } else if (step(due.key(), due.gathering(), due.gathering()::timeOut)) {
                schedule(due.key(), due.gathering(), now);
            }
        }
    }

    /** Writes what a step decides, and then the state. A fault costs that state, since it would come again at each start. */
    private boolean step(String key, Gathering gathering, Supplier<List<Joined>> step) {
        List<Joined> decided;
        try {
            decided = step.get();
        } catch (RuntimeException fault) {
            LOG.error("The open parts of {} get no result", TerminalText.line(gathering.whole()), fault);
            forget(key);
            return false;
        }
        decided.forEach(part -> write(gathering, part));
        byte[] state = StoredFormat.write(gathering);
        if (state.length + 4L * key.length() <= line.limits().output()) {
            store().put(key, state);
        } else {
            LOG.warn(
                    "The open parts of {} take more than a record holds, and would not outlive a crash",
                    TerminalText.line(gathering.whole()));
        }
        return true;
    }

    private void write(Gathering gathering, Joined part) {
        Source source = new Source(
                line.topics().contours().name(),
                part.source().partition(),
                part.source().offset());
        MatchEvent event = MatchEvent.of(part, source, gathering.revision(), line.settings());
        line.listener().decided(event, part.time());
        context()
                .forward(new Record<>(
                        gathering.whole().getBytes(UTF_8), line.topics().parts().write(event), part.time()));
    }

    private void schedule(String key, Gathering gathering, long from) {
        Open next = new Open(
                key,
                gathering,
                from + (gathering.waitingSince().isPresent() ? gathering.waitMs() : gathering.memoryMs()));
        Optional.ofNullable(open.put(key, next)).ifPresent(byDue::remove);
        byDue.add(next);
    }

    private void forget(String key) {
        Optional.ofNullable(open.remove(key)).ifPresent(byDue::remove);
        store().put(key, null);
    }

    private KeyValueStore<String, byte[]> store() {
        return context().getStateStore(PartsTopology.STORE);
    }
}
