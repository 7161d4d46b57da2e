package dev.shapeline.bench;

import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.GalleryWriter;
import dev.shapeline.line.kafka.Settings;
import dev.shapeline.line.kafka.wire.Codecs;
import dev.shapeline.line.kafka.wire.Contour;
import dev.shapeline.line.kafka.wire.EventWriter;
import dev.shapeline.line.sorting.PassThrough;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.TestLine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Throughput and latency through a real broker, for the service and for a pass-through topology with the same events and
 * client settings. The two take turns, so that a drift of the machine falls on both. Broker, topology and load share
 * this JVM and its cores.
 */
@Command(name = "LoadBenchmark", mixinStandardHelpOptions = true)
public final class LoadBenchmark implements Callable<Integer> {
    private static final int ROUNDS = 2;
    private static final int GENERATED_QUERIES = 1_000;
    private static final Duration LESSON_GAP = Duration.ofMillis(500);

    @Option(names = "--gallery", description = "A file to teach (generated parts).")
    private @Nullable Path galleryFile;

    @Option(names = "--queries", description = "A file to send over and over (a simulated camera's).")
    private @Nullable Path queryFile;

    @Option(names = "--entries", description = "How many parts to generate (${DEFAULT-VALUE}).")
    private int entries = 100;

    @Option(names = "--profile", description = "parts, organic or paper (${DEFAULT-VALUE}).")
    private Profile profile = Profile.PARTS;

    @Option(names = "--rate", description = "Events a second while latency is measured (${DEFAULT-VALUE}).")
    private int rate = 200;

    @Option(names = "--seconds", description = "The length of a turn, of which there are 17 (${DEFAULT-VALUE}).")
    private double seconds = 8;

    @Option(names = "--set", description = "A setting for both lines, as NAME=VALUE.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    private final List<Shape> lessons = Catalogue.parts(200, 99);
    private int taught;

    /** One line under load, and what has been measured on it. */
    private static final class Subject {
        final Cluster cluster;
        final LoadGenerator load;
        final LongStream.Builder quiet = LongStream.builder();
        final LongStream.Builder teaching = LongStream.builder();
        double throughput;

        Subject(Cluster cluster, LoadGenerator load) {
            this.cluster = cluster;
            this.load = load;
        }
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new LoadBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        if ((queryFile == null) != (galleryFile == null)) {
            throw new IllegalArgumentException("give both --gallery and --queries, or neither");
        }
        List<Shape> gallery = galleryFile == null ? Catalogue.parts(entries, 1) : read(galleryFile);
        List<Shape> queries = queryFile == null ? photograph(gallery) : read(queryFile);
        try (TestLine sorting = new TestLine(settings());
                TestLine copying = new TestLine(settings());
                KafkaStreams passThrough = PassThrough.start(copying.cluster())) {
            long revision = sorting.teach(gallery);
            sorting.serve(MatchSettings.of(profile));
            EventWriter<Contour> writer =
                    sorting.writer(Codecs.CONTOUR, sorting.topics().contours());
            List<byte[]> events = queries.stream()
                    .map(query -> writer.write(Contour.of(query, revision)))
                    .toList();
            try (LoadGenerator toService = new LoadGenerator(sorting.cluster(), events);
                    LoadGenerator toBaseline = new LoadGenerator(copying.cluster(), events)) {
                Subject service = new Subject(sorting.cluster(), toService);
                Subject baseline = new Subject(copying.cluster(), toBaseline);
                measure(service, baseline);
                System.out.printf(
                        Locale.ROOT,
                        "%s profile, %d entries, events of %.0f bytes, %d cores, %d stream threads%n",
                        profile,
                        gallery.size(),
                        events.stream()
                                .mapToInt(event -> event.length)
                                .average()
                                .orElse(0),
                        Runtime.getRuntime().availableProcessors(),
                        passThrough.metadataForLocalThreads().size());
                print(service, baseline);
            }
        }
        return 0;
    }

    private void measure(Subject service, Subject baseline) throws InterruptedException {
        Duration turn = Duration.ofMillis(Math.round(1_000 * seconds));
        List<Subject> both = List.of(baseline, service);
        System.err.println("Warming up");
        baseline.load.saturated(turn);
        service.load.saturated(turn.multipliedBy(3));
        for (Subject subject : both) {
            whileTeaching(subject, turn.dividedBy(2));
        }
        for (int round = 1; round <= ROUNDS; round++) {
            System.err.println("Latency, round " + round + " of " + ROUNDS);
            for (Subject subject : both) {
                subject.load.paced(rate, turn).forEach(subject.quiet);
                whileTeaching(subject, turn).forEach(subject.teaching);
            }
        }
        // Last, because the disk is busy for a while afterwards.
        for (int round = 1; round <= ROUNDS; round++) {
            System.err.println("Throughput, round " + round + " of " + ROUNDS);
            for (Subject subject : both) {
                subject.throughput += subject.load.saturated(turn) / ROUNDS;
            }
        }
    }

    /** The baseline's gallery is written to as well, so that the teacher's own work weighs on both. */
    private LongStream whileTeaching(Subject subject, Duration length) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        CompletableFuture<Void> teacher = CompletableFuture.runAsync(() -> {
            try {
                do {
                    String name = "lesson-" + taught;
                    Shape lesson = lessons.get(taught++ % lessons.size());
                    new GalleryWriter(subject.cluster)
                            .teach(List.of(lesson.withId(name).withLabel(name)), null, "load");
                } while (!done.await(LESSON_GAP.toMillis(), TimeUnit.MILLISECONDS));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        try {
            return subject.load.paced(rate, length);
        } finally {
            done.countDown();
            teacher.join();
        }
    }

    private void print(Subject service, Subject baseline) {
        System.out.printf("%-36s %10s %13s %10s%n", "", "service", "pass-through", "compared");
        System.out.printf(
                Locale.ROOT,
                "%-36s %10.0f %13.0f %9.2fx%n",
                "sustained events/s",
                service.throughput,
                baseline.throughput,
                service.throughput / baseline.throughput);
        printLatency("", service.quiet, baseline.quiet);
        printLatency(", teaching", service.teaching, baseline.teaching);
    }

    private void printLatency(String condition, LongStream.Builder service, LongStream.Builder baseline) {
        long[] ours = service.build().sorted().toArray();
        long[] theirs = baseline.build().sorted().toArray();
        for (int percent : new int[] {50, 99}) {
            ToDoubleFunction<long[]> millis = sorted -> sorted[(sorted.length * percent + 99) / 100 - 1] / 1e6;
            System.out.printf(
                    Locale.ROOT,
                    "%-36s %10.1f %13.1f %+10.1f%n",
                    "p" + percent + " ms at " + rate + "/s" + condition,
                    millis.applyAsDouble(ours),
                    millis.applyAsDouble(theirs),
                    millis.applyAsDouble(ours) - millis.applyAsDouble(theirs));
        }
    }

    private Settings settings() {
        return TestLine.freshSettings().with(overrides, "--set");
    }

    private static List<Shape> photograph(List<Shape> gallery) {
        Conveyor belt = new Conveyor(1, gallery);
        return Stream.generate(() -> belt.next().shape())
                .limit(GENERATED_QUERIES)
                .toList();
    }

    private static List<Shape> read(Path file) {
        List<Shape> shapes = new ArrayList<>();
        ShapeFiles.read(file, shapes::add);
        return shapes;
    }
}
