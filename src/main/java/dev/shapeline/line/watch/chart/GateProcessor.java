package dev.shapeline.line.watch.chart;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.GivenCounts;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.WithheldRun;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Counts what the parts were really given, and forwards the {@link Alert} that good ones are turned away. */
public final class GateProcessor extends ContextualProcessor<byte[], byte[], String, Object> {
    public static final String GIVEN = "given";

    private static final String LINE = "line";
    private static final Duration TICK = Duration.ofSeconds(1);

    /** Of each partition, so many parts are known again. A second record of one follows within a second or so. */
    private static final int REMEMBERED = 4_096;

    private final Topic<String, Given> topic;

    /** Stored. */
    private static final class Line {
        private final GivenCounts counts = new GivenCounts();
        private final WithheldRun run = new WithheldRun();
        private final RaisedAlerts alerts = new RaisedAlerts();
    }

    public GateProcessor(Topic<String, Given> topic) {
        this.topic = topic;
    }

    /** Null until a part has been counted. */
    static Totals.@Nullable Gate totals(KeyValueStore<String, byte[]> store) {
        return line(store).map(line -> line.counts.totals()).orElse(null);
    }

    private static Optional<Line> line(KeyValueStore<String, byte[]> store) {
        return Optional.ofNullable(store.get(LINE)).map(stored -> StoredFormat.read(stored, Line.class));
    }

    @Override
    public void init(ProcessorContext<String, Object> context) {
        super.init(context);
        context.schedule(
                TICK,
                PunctuationType.WALL_CLOCK_TIME,
                now -> line(store())
                        .filter(line ->
                                !line.alerts.isEmpty() && line.run.trouble(now).isEmpty())
                        .ifPresent(line -> {
                            line.alerts.clearAll(now, this::emit);
                            store().put(LINE, StoredFormat.write(line));
                        }));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        topic.decode(record.value()).filter(this::isFirst).ifPresent(part -> {
            Line line = line(store()).orElseGet(Line::new);
            line.counts.add(part);
            line.run.add(part, part.givenAt());
            Optional<String> trouble = line.run.trouble(part.givenAt());
            if (trouble.isEmpty()) {
                line.alerts.clearAll(part.givenAt(), this::emit);
            } else if (line.alerts.isEmpty()) {
                line.alerts.raise(GIVEN, Alerts.withheld(part, trouble.get()), this::emit);
            }
            store().put(LINE, StoredFormat.write(line));
        });
    }

    private boolean isFirst(Given part) {
        String slot = part.sourcePartition() + "/" + Math.floorMod(part.sourceOffset(), REMEMBERED);
        byte[] key = StoredFormat.write(part.key());
        if (Arrays.equals(store().get(slot), key)) {
            return false;
        }
        store().put(slot, key);
        return true;
    }

    private KeyValueStore<String, byte[]> store() {
        return requireNonNull(context().getStateStore(GIVEN));
    }

    private void emit(Alert alert) {
        context().forward(new Record<>(alert.key(), alert, context().currentSystemTimeMs()));
    }
}
