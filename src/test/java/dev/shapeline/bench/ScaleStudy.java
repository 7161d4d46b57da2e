package dev.shapeline.bench;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A conveyor's decisions against 1,000 and against 100,000 generated entries. There are more queries than the untaught
 * keeps prepared entries for, so the large gallery is met cold. With a file name, it writes that gallery there instead.
 */
public final class ScaleStudy {
    private static final int LARGE = 100_000;
    private static final int QUERIES = 6000;
    private static final Pipeline UNTAUGHT = new Pipeline(MatchSettings.of(Profile.PARTS));

    private ScaleStudy() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            Files.write(
                    Path.of(arguments[0]),
                    Catalogue.parts(LARGE, 1).stream().map(ShapeJson::line).toList());
            return;
        }
        System.out.println("entries  taught in  heap MB  calibrated  us a decision  recall   wrong bins");
        measure(1000);
        measure(LARGE);
    }

    private static void measure(int size) {
        List<Shape> drawings = Catalogue.parts(size, 1);
        long start = System.nanoTime();
        Pipeline pipeline = UNTAUGHT.with(
                new Gallery(drawings.parallelStream().map(UNTAUGHT::teach).toList(), null));
        double taught = (System.nanoTime() - start) / 1e9;
        List<Conveyor.Part> parts =
                Stream.generate(new Conveyor(2, drawings)::next).limit(QUERIES).toList();
        for (boolean calibrated : new boolean[] {true, false}) {
            long good = 0;
            long sorted = 0;
            long wrong = 0;
            for (int pass = 0; pass < 3; pass++) {
                start = System.nanoTime();
                for (Conveyor.Part part : parts) {
                    Answer answer = pipeline.decide(
                            calibrated ? part.shape() : part.shape().withMmPerUnit(null));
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
                    calibrated,
                    micros,
                    100.0 * sorted / good,
                    wrong);
        }
    }
}
