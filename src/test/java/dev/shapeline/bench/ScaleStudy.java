package dev.shapeline.bench;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Samples;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the time of a decision grows with the gallery.
 *
 * <ul>
 *   <li>{@code entries N...}: a conveyor against each number of generated entries. There are more queries than prepared
 *       entries are kept, so a large gallery is met cold. Heaps are not looked for, since a large gallery cannot be
 *       searched for them.
 *   <li>{@code samples N...}: the demo's conveyor against each number of camera samples of its ten labels, which state no
 *       tolerance.
 *   <li>{@code file N PATH}: writes so many generated entries, for {@code gallery add}.
 * </ul>
 */
public final class ScaleStudy {
    private static final int QUERIES = 6000;
    /** Passes are repeated for this long, and the last is timed. */
    private static final Duration WARM_UP = Duration.ofSeconds(15);

    private static final Pipeline UNTAUGHT = new Pipeline(MatchSettings.of(Profile.PARTS));

    private ScaleStudy() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("file")) {
            try (Writer file = Files.newBufferedWriter(Path.of(arguments[2]))) {
                for (Shape drawing : Catalogue.parts(Integer.parseInt(arguments[1]), 1)) {
                    file.write(ShapeJson.line(drawing) + "\n");
                }
            }
            return;
        }
        System.out.println("entries  taught in  heap MB  size counts  us a decision  recall   wrong bins");
        for (String count : List.of(arguments).subList(1, arguments.length)) {
            if (arguments[0].equals("samples")) {
                measure(UNTAUGHT, samples(Integer.parseInt(count)), new Conveyor(2));
            } else {
                List<Shape> drawings = Catalogue.parts(Integer.parseInt(count), 1);
                measure(new Pipeline(MatchSettings.of(Map.of("heaps", "false"))), drawings, new Conveyor(2, drawings));
            }
        }
    }

    private static List<Shape> samples(int each) {
        SimulatedCamera camera = new SimulatedCamera(1);
        return Catalogue.hardware().stream()
                .flatMap(drawing -> IntStream.range(0, each)
                        .mapToObj(i -> camera.shoot(drawing)
                                .withId(drawing.id() + "-" + i)
                                .withTeaching(Teaching.NONE)))
                .toList();
    }

    private static void measure(Pipeline untaught, List<Shape> entries, Conveyor belt) {
        List<Conveyor.Part> parts = Stream.generate(belt::next).limit(QUERIES).toList();
        for (boolean sizeCounts : new boolean[] {true, false}) {
            long start = System.nanoTime();
            Pipeline pipeline = untaught.with(new Gallery(
                    entries.parallelStream()
                            .map(entry -> sizeCounts ? entry : Samples.atAnySize(entry))
                            .map(untaught::teach)
                            .toList(),
                    null));
            double taught = (System.nanoTime() - start) / 1e9;
            long good = 0;
            long sorted = 0;
            long wrong = 0;
            long warm = System.nanoTime() + WARM_UP.toNanos();
            for (int pass = 0; pass == 0 || System.nanoTime() < warm; pass++) {
                start = System.nanoTime();
                for (Conveyor.Part part : parts) {
                    Answer answer = pipeline.decide(part.shape());
                    if (pass == 0) {
                        boolean matched = answer.verdict() == Verdict.MATCHED;
                        boolean right =
                                matched && String.valueOf(answer.label()).equals(part.bin());
                        good += part.bin() == null ? 0 : 1;
                        sorted += right ? 1 : 0;
                        wrong += matched && !right ? 1 : 0;
                    }
                }
            }
            double micros = (System.nanoTime() - start) / 1e3 / QUERIES;
            ManagementFactory.getMemoryMXBean().gc();
            long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
            System.out.printf(
                    Locale.ROOT,
                    "%7d  %7.1f s  %7d  %10s  %13.0f  %6.2f%%  %10d%n",
                    pipeline.gallery().entries().size(),
                    taught,
                    heap,
                    sizeCounts,
                    micros,
                    100.0 * sorted / good,
                    wrong);
        }
    }
}
