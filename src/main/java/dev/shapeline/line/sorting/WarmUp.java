package dev.shapeline.line.sorting;

import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.kafka.RecordLimits;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.line.kafka.wire.Codecs;
import dev.shapeline.line.kafka.wire.Contour;
import dev.shapeline.line.kafka.wire.EventReader;
import dev.shapeline.line.kafka.wire.EventWriter;
import dev.shapeline.line.kafka.wire.Registry;
import dev.shapeline.line.kafka.wire.Source;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs generated parts through the whole decision, so that the JIT compiler is not at work on a shift's first parts. */
final class WarmUp {
    private static final int PARTS = 60;
    private static final int ENOUGH = 6_000;
    private static final int SCHEMA_ID = 1;

    private WarmUp() {}

    /** Blocks for about {@code budget} at most. Nothing is published or counted. */
    static void run(Matcher matcher, RecordLimits limits, Duration budget, BooleanSupplier stopped) {
        if (budget.isZero()) {
            return;
        }
        long start = System.nanoTime();
        Conveyor conveyor = new Conveyor(1);
        IndexedGallery gallery =
                new GalleryIndexer(matcher, reason -> {}).index(new GalleryState(0, conveyor.gallery(), null));
        Stages stages = new Stages(
                matcher,
                new EventReader<>(Codecs.CONTOUR, new OnlyContours()),
                new EventWriter<>(Codecs.MATCH, SCHEMA_ID),
                limits,
                new LineMetrics(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT)),
                Observer.NONE);
        EventWriter<Contour> contours = new EventWriter<>(Codecs.CONTOUR, SCHEMA_ID);
        List<byte[]> parts = new ArrayList<>();
        for (int i = 0; i < ENOUGH && System.nanoTime() - start < budget.toNanos() && !stopped.getAsBoolean(); i++) {
            if (i < PARTS) {
                parts.add(contours.write(Contour.of(conveyor.next().shape(), 0)));
            }
            Job job = new Job(new Source("", 0, i), System.currentTimeMillis(), 0, parts.get(i % PARTS));
            if (job.size() <= limits.input()) {
                stages.describe(stages.resample(stages.decode(job)));
                stages.encode(stages.decide(job, gallery));
            }
        }
    }

    private static final class OnlyContours implements Registry {
        @Override
        public int id(String subject, String schemaText) {
            return SCHEMA_ID;
        }

        @Override
        public Optional<String> schema(int id) {
            return Optional.of(Codecs.CONTOUR.text());
        }
    }
}
