package dev.shapeline.bench;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.NearMisses;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Sorts honest parts and their {@link NearMisses}, half and half, against a drawing and against one sample that state no
 * tolerance, and against the drawing with 0.3 mm. Every 500 parts meet new families, under a camera of 10 to 16 pixels a mm.
 *
 * <p>Argument: the number of parts (100,000).
 */
public final class DefaultsStudy {
    private static final int PARTS_A_DRAW = 500;
    private static final Pipeline UNTAUGHT = new Pipeline(MatchSettings.of(Profile.PARTS));

    private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    private DefaultsStudy() {}

    public static void main(String[] arguments) {
        DefaultsStudy study = new DefaultsStudy();
        int parts = arguments.length == 0 ? 100_000 : Integer.parseInt(arguments[0]);
        IntStream.range(0, parts / PARTS_A_DRAW).parallel().forEach(study::draw);
        study.counts.forEach((what, count) -> System.out.println(what + ": " + count));
    }

    private void draw(int seed) {
        SplittableRandom random = new SplittableRandom(seed).split();
        SimulatedCamera camera = new SimulatedCamera(seed, random.nextDouble(10, 16));
        List<NearMisses.Family> families = NearMisses.draw(random);
        Map<String, Pipeline> ways = new TreeMap<>();
        ways.put("drawing", teach(families, part -> part));
        ways.put("drawing, 0.3 mm", teach(families, part -> part.withTeaching(Teaching.NONE.withTolerance(0.3))));
        ways.put("one sample", teach(families, part -> camera.shoot(NearMisses.made(part, random))));
        for (int i = 0; i < PARTS_A_DRAW; i++) {
            NearMisses.Family family = families.get(random.nextInt(families.size()));
            List<String> faults = List.copyOf(family.relatives().keySet());
            String fault = i % 2 == 0 ? "" : faults.get(random.nextInt(faults.size()));
            Shape made = NearMisses.made(family.relatives().getOrDefault(fault, family.part()), random);
            Query query = UNTAUGHT.describe(UNTAUGHT.resample(UNTAUGHT.rectify(camera.shoot(made), null)));
            ways.forEach((way, pipeline) -> {
                Answer answer = pipeline.match(query);
                boolean matched = answer.verdict() == Verdict.MATCHED;
                String label = family.part().id();
                String outcome = matched
                        ? (fault.isEmpty() && label.equals(answer.label())
                                ? "good, sorted"
                                : "WRONG BIN: " + label + " " + fault)
                        : (fault.isEmpty() ? "good, rejected: " + label : "near miss, rejected");
                counts.merge(way + " | " + outcome, 1L, Long::sum);
            });
        }
    }

    private static Pipeline teach(List<NearMisses.Family> families, UnaryOperator<Shape> how) {
        return UNTAUGHT.with(new Gallery(
                families.stream()
                        .map(family -> UNTAUGHT.teach(how.apply(family.part())))
                        .toList(),
                null));
    }
}
