package dev.shapeline.line.service;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.study.simulate.Conveyor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs generated parts through the codecs and the pipeline, so that the JIT compiler is not at work on a shift's first. */
final class WarmUp {
    private static final int PARTS = 60;
    private static final int ENOUGH = 6_000;

    private WarmUp() {}

    /** Blocks for about {@code budget} at most. Nothing is published or counted. */
    static void run(MatchSettings settings, Duration budget, BooleanSupplier stopped) {
        if (budget.isZero()) {
            return;
        }
        long start = System.nanoTime();
        Conveyor conveyor = new Conveyor(1);
        Pipeline pipeline =
                new GalleryIndexer(settings, reason -> {}).index(new GalleryState(0, conveyor.gallery(), null));
        EventWriter<Contour> contours = new EventWriter<>(Codecs.CONTOUR, 1);
        EventWriter<MatchEvent> answers = new EventWriter<>(Codecs.MATCH, 1);
        EventReader<Contour> reader = new EventReader<>(Codecs.CONTOUR, new OnlyContours());
        List<byte[]> parts = new ArrayList<>();
        for (int i = 0; i < ENOUGH && System.nanoTime() - start < budget.toNanos() && !stopped.getAsBoolean(); i++) {
            if (i < PARTS) {
                parts.add(contours.write(Contour.of(conveyor.next().shape(), 0)));
            }
            Contour contour = reader.read(parts.get(i % PARTS));
            answers.write(MatchEvent.of(pipeline.decide(contour.shape()), contour, new Source("", 0, i), 0, ""));
        }
    }

    private static final class OnlyContours implements Registry {
        @Override
        public int id(String subject, String schemaText) {
            return 1;
        }

        @Override
        public Optional<String> schema(int id) {
            return Optional.of(Codecs.CONTOUR.text());
        }
    }
}
