package dev.shapeline.bench;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.watch.Watch;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;

/**
 * What good parts pay for their neighbours. Two whole lines take turns, and share this JVM with their broker and their load.
 *
 * <ul>
 *   <li>{@code watch GALLERY QUERIES}: parts a second with the watch and without, and how long it takes to catch up.
 *   <li>{@code rejects GALLERY QUERIES}: the p99 of the good parts among all queries, and by themselves at the same rate.
 * </ul>
 */
public final class NeighbourBenchmark {
    private static final Duration TURN = Duration.ofSeconds(5);
    private static final int WARM_UPS = 4;
    private static final int ROUNDS = 4;
    private static final int RATE = 200;

    private NeighbourBenchmark() {}

    public static void main(String[] arguments) throws InterruptedException {
        List<Shape> gallery = LoadBenchmark.read(Path.of(arguments[1]));
        List<Shape> queries = LoadBenchmark.read(Path.of(arguments[2]));
        try (Line plain = new Line(gallery);
                Line shared = new Line(gallery)) {
            if (arguments[0].equals("watch")) {
                watch(plain, shared, queries);
            } else {
                rejects(plain, shared, queries);
            }
        }
        System.exit(0);
    }

    private static void watch(Line plain, Line watched, List<Shape> queries) throws InterruptedException {
        try (Watch watch = new Watch(new SimpleMeterRegistry());
                LoadGenerator without = plain.load(queries);
                LoadGenerator with = watched.load(queries)) {
            watch.start(watched.line.cluster());
            double ratios = 0;
            for (int round = -WARM_UPS; round < ROUNDS; round++) {
                double off = without.saturated(TURN);
                double on = with.saturated(TURN);
                long end = System.nanoTime();
                long sent = with.sent();
                Awaitility.await()
                        .atMost(Duration.ofMinutes(10))
                        .until(() -> watch.view().totals().map(Totals::parts).orElse(0L) >= sent);
                System.out.printf(
                        Locale.ROOT,
                        "%s: %.0f parts a second, and %.0f with the watch, which had counted all %.1f s later%n",
                        round < 0 ? "Warming up" : "Measured",
                        off,
                        on,
                        (System.nanoTime() - end) / 1e9);
                ratios += round < 0 ? 0 : on / off;
            }
            System.out.printf(Locale.ROOT, "Ratio %.2f%n", ratios / ROUNDS);
        }
    }

    private static void rejects(Line plain, Line mixed, List<Shape> queries) throws InterruptedException {
        Pipeline pipeline = mixed.plant.service.pipeline(mixed.revision).orElseThrow();
        List<Boolean> good = queries.stream()
                .map(query -> pipeline.decide(query).verdict() == Verdict.MATCHED)
                .toList();
        try (LoadGenerator alone = plain.load(queries.stream()
                        .filter(query -> good.get(queries.indexOf(query)))
                        .toList());
                LoadGenerator among = mixed.load(queries)) {
            LongStream.Builder aloneTimes = LongStream.builder();
            LongStream.Builder amongTimes = LongStream.builder();
            among.saturated(TURN.multipliedBy(WARM_UPS));
            for (int round = -WARM_UPS; round < ROUNDS; round++) {
                LongStream first = alone.paced(RATE, TURN);
                LongStream second = among.paced(RATE, TURN, n -> good.get((int) (n % good.size())));
                if (round >= 0) {
                    first.forEach(aloneTimes);
                    second.forEach(amongTimes);
                }
            }
            double before = LoadGenerator.millis(aloneTimes.build().sorted().toArray(), 99);
            double after = LoadGenerator.millis(amongTimes.build().sorted().toArray(), 99);
            System.out.printf(
                    Locale.ROOT,
                    "p99 %.1f ms alone, and %.1f among rejects: ratio %.2f%n",
                    before,
                    after,
                    after / before);
        }
    }

    /** A taught line with its service and the record of what its parts were given. */
    private static final class Line implements AutoCloseable {
        final TestLine line = new TestLine();
        final long revision;
        final TestPlant plant;

        Line(List<Shape> gallery) {
            revision = line.teach(gallery);
            plant = new TestPlant(line.cluster(), MatchSettings.of(Profile.PARTS));
        }

        LoadGenerator load(List<Shape> queries) {
            List<byte[]> events = queries.stream()
                    .map(query -> line.topics().contours().write(Contour.of(query, revision)))
                    .toList();
            return new LoadGenerator(answered -> new KafkaLoop(line.cluster(), events, answered));
        }

        @Override
        public void close() {
            plant.close();
            line.close();
        }
    }
}
