package dev.shapeline.bench;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.support.Progress;
import dev.shapeline.testing.NearMisses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Sorts honest parts and their {@link NearMisses}, half and half. Every 500 parts meet new families, under a camera of 10 to 16
 * pixels a mm, and these are taught in each {@link Way} in turn.
 *
 * <p>Argument: the number of parts (100,000).
 */
public final class DefaultsStudy {
    private static final int PARTS_A_DRAW = 500;
    private static final Pipeline UNTAUGHT = new Pipeline(MatchSettings.of(Profile.PARTS));

    /** Drawings are in mm. Samples, and the parts that are held against them, are in pixels. */
    private enum Way {
        DRAWING,
        DRAWING_WITH_TOLERANCE,
        ONE_SAMPLE,
        EIGHT_SAMPLES
    }

    private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    private DefaultsStudy() {}

    public static void main(String[] arguments) {
        DefaultsStudy study = new DefaultsStudy();
        int draws = (arguments.length == 0 ? 100_000 : Integer.parseInt(arguments[0])) / PARTS_A_DRAW;
        Progress.allow();
        try (Progress progress = new Progress("Sorting", draws)) {
            IntStream.range(0, draws).parallel().forEach(seed -> {
                study.draw(seed, Way.values()[seed % Way.values().length]);
                synchronized (study) {
                    progress.step();
                }
            });
        }
        study.counts.forEach((what, count) -> System.out.println(what + ": " + count));
    }

    private void draw(int seed, Way way) {
        SplittableRandom random = new SplittableRandom(seed).split();
        SimulatedCamera camera = new SimulatedCamera(seed, random.nextDouble(10, 16));
        boolean drawn = way == Way.DRAWING || way == Way.DRAWING_WITH_TOLERANCE;
        Function<DoubleFunction<Shape>, Shape> seen = part -> {
            Shape shot = camera.shoot(NearMisses.made(part.apply(random.nextDouble()), random));
            return drawn ? shot : shot.withMmPerUnit(null);
        };
        List<NearMisses.Family> families = NearMisses.draw(random);
        List<Shape> entries = new ArrayList<>();
        for (NearMisses.Family family : families) {
            for (int i = 0; i < (way == Way.EIGHT_SAMPLES ? 8 : 1); i++) {
                Shape entry = drawn ? family.part() : seen.apply(family::rolled);
                entries.add(entry.withId(family.label() + i)
                        .withTeaching(Teaching.NONE.withTolerance(
                                way == Way.DRAWING_WITH_TOLERANCE ? Double.valueOf(0.3) : null)));
            }
        }
        Pipeline pipeline =
                UNTAUGHT.with(new Gallery(entries.stream().map(UNTAUGHT::teach).toList(), null));
        for (int i = 0; i < PARTS_A_DRAW; i++) {
            NearMisses.Family family = families.get(random.nextInt(families.size()));
            List<String> faults = List.copyOf(family.relatives().keySet());
            String fault = i % 2 == 0 ? "" : faults.get(random.nextInt(faults.size()));
            Answer answer = pipeline.decide(seen.apply(family.relatives().getOrDefault(fault, family.good())));
            String label = family.label();
            String outcome = answer.verdict() == Verdict.MATCHED
                    ? (fault.isEmpty() && label.equals(answer.label())
                            ? "good, sorted"
                            : "WRONG BIN: " + label + " " + fault)
                    : (fault.isEmpty() ? "good, rejected: " + label : "near miss, rejected");
            counts.merge(way + " | " + outcome, 1L, Long::sum);
        }
    }
}
