package dev.shapeline.line.service;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.registry.Registry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Runs generated parts through the codecs and the pipeline, so that the JIT compiler is not at work on a shift's first. */
final class WarmUp {
    private static final int PARTS = 60;
    private static final int ENOUGH = 6_000;

    private WarmUp() {}

    /** Blocks for about {@code budget} at most. Nothing is published or counted. */
    static void run(
            MatchSettings settings,
            List<Shape> entries,
            Supplier<Shape> made,
            Duration budget,
            BooleanSupplier stopped) {
        if (budget.isZero()) {
            return;
        }
        long start = System.nanoTime();

        Pipeline pipeline = new GalleryIndexer(settings, reason -> {}).index(new GalleryState(0, entries, null));
        Topics topics = new Topics("warm-up", new OnlyContours());
        List<byte[]> parts = new ArrayList<>();
        for (int i = 0; i < ENOUGH && System.nanoTime() - start < budget.toNanos() && !stopped.getAsBoolean(); i++) {
            if (i < PARTS) {
                parts.add(topics.contours().write(Contour.of(made.get(), 0)));
            }
            Contour contour = topics.contours().read(parts.get(i % PARTS));
            topics.matches()
                    .write(MatchEvent.of(pipeline.decide(contour.shape()), contour, new Source("", 0, i), 0, ""));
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
