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
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Sorts honest parts and their {@link NearMisses}, half and half: against a drawing with no tolerance and with 0.3 mm, and with no
 * scale against one sample and against eight. Every 500 parts meet new families, under a camera of 10 to 16 pixels a mm.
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
        Function<NearMisses.Family, Shape> sample =
                family -> camera.shoot(NearMisses.made(family.rolled(random.nextDouble()), random))
                        .withMmPerUnit(null);
        Map<String, Pipeline> ways = new TreeMap<>();
        ways.put("drawing", teach(families, 1, NearMisses.Family::part));
        ways.put(
                "drawing, 0.3 mm",
                teach(families, 1, family -> family.part().withTeaching(Teaching.NONE.withTolerance(0.3))));
        ways.put("samples, one", teach(families, 1, sample));
        ways.put("samples, eight", teach(families, 8, sample));
        for (int i = 0; i < PARTS_A_DRAW; i++) {
            NearMisses.Family family = families.get(random.nextInt(families.size()));
            List<String> faults = List.copyOf(family.relatives().keySet());
            String fault = i % 2 == 0 ? "" : faults.get(random.nextInt(faults.size()));
            Shape seen = camera.shoot(NearMisses.made(
                    family.relatives().getOrDefault(fault, family.good()).apply(random.nextDouble()), random));
            Query inMm = described(seen);
            Query inPixels = described(seen.withMmPerUnit(null));
            ways.forEach((way, pipeline) -> {
                Answer answer = pipeline.match(way.startsWith("drawing") ? inMm : inPixels);
                boolean matched = answer.verdict() == Verdict.MATCHED;
                String label = family.label();
                String outcome = matched
                        ? (fault.isEmpty() && label.equals(answer.label())
                                ? "good, sorted"
                                : "WRONG BIN: " + label + " " + fault)
                        : (fault.isEmpty() ? "good, rejected: " + label : "near miss, rejected");
                counts.merge(way + " | " + outcome, 1L, Long::sum);
            });
        }
    }

    private static Query described(Shape seen) {
        return UNTAUGHT.describe(UNTAUGHT.resample(UNTAUGHT.rectify(seen, null)));
    }

    private static Pipeline teach(
            List<NearMisses.Family> families, int each, Function<NearMisses.Family, Shape> entry) {
        return UNTAUGHT.with(new Gallery(
                families.stream()
                        .flatMap(family -> IntStream.range(0, each)
                                .mapToObj(i -> entry.apply(family).withId(family.label() + i)))
                        .map(UNTAUGHT::teach)
                        .toList(),
                null));
    }
}
