package dev.shapeline.line.watch.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import dev.shapeline.line.watch.store.StoredMap;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Counts and charts every part of the line. It forwards {@link Statistics}, {@link Totals} and {@link Alert}s. */
public final class ChartProcessor extends ContextualProcessor<String, byte[], String, Object> {
    public static final String HELD = "held";
    public static final String SERIES = "series";

    private static final Duration TICK = Duration.ofSeconds(1);

    /** A tick ends well within a transaction's timeout, even when many alerts look for their places. */
    private static final Duration MOST_WORK = Duration.ofSeconds(2);

    /** About 4 KB each. */
    private static final int MOST_SERIES = 5_000;

    private static final int MOST_CAMERAS = 100;

    /** A label that runs once a month keeps its baseline. */
    private static final Duration SERIES_KEPT = Duration.ofDays(45);

    /** The alert of a camera that was taken away ends after this long. */
    private static final Duration CAMERAS_KEPT = Duration.ofDays(7);

    private final LineRecords records;
    private final long windowMs;
    private final long silenceMs;
    private @Nullable State state;
    private Totals.@Nullable Gate writtenGate;

    private record State(
            TimeOrder order,
            StoredMap<LineTotals> totals,
            StoredMap<LabelSeries> labels,
            StoredMap<CameraSeries> cameras,
            long started) {}

    /** With a {@code silence} of zero, no camera is ever silent. */
    public ChartProcessor(LineRecords records, Duration window, Duration silence) {
        this.records = records;
        windowMs = window.toMillis();
        silenceMs = silence.toMillis();
    }

    @Override
    public void init(ProcessorContext<String, Object> context) {
        super.init(context);
        KeyValueStore<String, byte[]> series = context.getStateStore(SERIES);
        State restored = new State(
                new TimeOrder(context.getStateStore(HELD)),
                new StoredMap<>(series, "totals/", LineTotals.class),
                new StoredMap<>(series, "label/", LabelSeries.class),
                new StoredMap<>(series, "camera/", CameraSeries.class),
                context.currentSystemTimeMs());
        state = restored;
        context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, now -> tick(restored, now));
    }

    @Override
    public void process(Record<String, byte[]> record) {
        requireNonNull(state).order().add(StoredFormat.read(record.value(), AnsweredPart.class), record.value());
    }

    private void tick(State state, long now) {
        long deadline = System.nanoTime() + MOST_WORK.toNanos();
        AtomicBoolean any = new AtomicBoolean();
        state.order().tick(part -> {
            add(state, part, now);
            any.set(true);
            return System.nanoTime() - deadline < 0;
        });
        Totals.Gate gate = GateProcessor.totals(context().getStateStore(GateProcessor.GIVEN));
        LineTotals totals = state.totals().all().get("");
        if (totals != null && (any.get() || !Objects.equals(gate, writtenGate))) {
            emit("line", totals.event(gate));
            writtenGate = gate;
        }
        state.labels().changeIf(series -> series.closeIfOver(now, state.started(), this::emit));
        state.cameras().changeIf(camera -> camera.noticeSilence(now, state.started(), silenceMs, this::emit));
        if (state.labels().all().values().stream().anyMatch(LabelSeries::hasAlerts)) {
            records.latest()
                    .ifPresent(gallery ->
                            state.labels().changeIf(series -> series.clearIfRemoved(gallery, now, this::emit)));
        }
        forgetStale(state, now);
        state.totals().save();
        state.labels().save();
        state.cameras().save();
    }

    private void add(State state, AnsweredPart part, long now) {
        state.totals().change("", LineTotals::new).add(part);
        CameraSeries camera = state.cameras().change(key(null, part.camera()), CameraSeries::new);
        camera.heard = now;
        camera.add(part, silenceMs, this::emit);

        Optional<Revision> then = part.fitted() == null ? Optional.empty() : records.revision(part.revision());
        LabelSeries series = state.labels().change(key(part.label(), part.camera()), LabelSeries::new);
        series.heard = now;
        series.count(part, windowMs, then, this::emit);
        series.chartRejects(part, camera.rejectsTooMany(), this::emit);
        then.ifPresent(gallery -> series.chartDrift(part, gallery, records, this::emit));
    }

    private void forgetStale(State state, long now) {
        state.labels()
                .removeStale(series -> series.heard, now - SERIES_KEPT.toMillis(), MOST_SERIES)
                .forEach(series -> series.close(now, this::emit, this::emit));
        state.cameras()
                .removeStale(camera -> camera.heard, now - CAMERAS_KEPT.toMillis(), MOST_CAMERAS)
                .forEach(camera -> camera.close(now, this::emit));
    }

    /** LABEL/CAMERA, each encoded as in a URL so that no two pairs share a key. */
    private static String key(@Nullable String label, @Nullable String camera) {
        return URLEncoder.encode(requireNonNullElse(label, ""), UTF_8) + "/"
                + URLEncoder.encode(requireNonNullElse(camera, ""), UTF_8);
    }

    private void emit(Statistics window) {
        emit(key(window.label(), window.camera()), window);
    }

    private void emit(Alert alert) {
        emit(alert.key(), alert);
    }

    private void emit(String key, Object event) {
        context().forward(new Record<>(key, event, context().currentSystemTimeMs()));
    }
}
