package dev.shapeline.line.service;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Unit;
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
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs parts through the codecs and the pipeline, so that the JIT compiler is not at work on a shift's first. */
final class WarmUp {
    private static final int PARTS = 60;
    private static final int ENOUGH = 6_000;

    /** Well within the templates that an index keeps. */
    private static final int MOST_ENTRIES = 1_000;

    /** A part in the very pose of its entry would be spared some of the work. */
    private static final Similarity TURN = Similarity.of(1, 37, 0, 0, false);

    /** It fits nothing, and has inner corners as a heap does. */
    private static final Ring CROSS = Ring.of(1, 0, 2, 0, 2, 1, 4, 1, 4, 2, 2, 2, 2, 3, 1, 3, 1, 2, 0, 2, 0, 1, 1, 1);

    private WarmUp() {}

    /**
     * Decides a line's own entries as parts, those with a bin first, so that what the pipeline builds on first use is there.
     * Blocks for about {@code budget} at most, and returns how many were usable. Nothing is published or counted.
     */
    static int run(Pipeline pipeline, Duration budget, BooleanSupplier stopped) {
        long start = System.nanoTime();
        Recipes recipes = pipeline.gallery().recipes();
        Set<String> binned = recipes.inUse().values().stream()
                .flatMap(name -> Stream.ofNullable(recipes.all().get(name)))
                .flatMap(recipe -> recipe.bins().keySet().stream())
                .collect(Collectors.toSet());
        List<Specimen> entries = pipeline.gallery().entries();
        List<Specimen> chosen = Stream.concat(
                        entries.stream().filter(entry -> binned.contains(entry.label())),
                        entries.stream().filter(entry -> !binned.contains(entry.label())))
                .limit(MOST_ENTRIES)
                .toList();
        int usable = 0;
        for (int done = 0;
                done < chosen.size() && System.nanoTime() - start < budget.toNanos() && !stopped.getAsBoolean();
                done++) {
            Shape entry = chosen.get(done).shape();
            Shape part = Unit.kept(entry)
                    .withTeaching(Teaching.NONE)
                    .seenBy(entry.teaching().view())
                    .moved(TURN);
            usable += pipeline.decide(part).verdict() == Verdict.INVALID ? 0 : 1;
            if (done == 0) {
                // The first search for a heap makes tables of the whole gallery.
                pipeline.decide(part.withRings(
                        CROSS.moved(Similarity.of(part.outline().perimeter() / 6, 0, 0, 0, false)), List.of()));
            }
        }
        return usable;
    }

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
