package dev.shapeline.bench;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.service.PassThrough;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Mosquitto;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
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
import org.apache.commons.io.FileUtils;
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
    private static final int MOST_WARM_UPS = 24;
    private static final double RESTING = 0.05;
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

    @Option(names = "--seconds", description = "The length of a turn (${DEFAULT-VALUE}).")
    private double seconds = 8;

    @Option(names = "--mqtt", description = "Instead, compare the service's latency by Mosquitto with that by Kafka.")
    private boolean mqtt;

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
    public Integer call() throws InterruptedException, IOException {
        if ((queryFile == null) != (galleryFile == null)) {
            throw new IllegalArgumentException("give both --gallery and --queries, or neither");
        }
        List<Shape> gallery = galleryFile == null ? Catalogue.parts(entries, 1) : read(galleryFile);
        List<Shape> queries = queryFile == null ? photograph(gallery) : read(queryFile);
        if (mqtt) {
            compareWithMqtt(gallery, queries);
            return 0;
        }
        try (TestLine sorting = new TestLine(settings());
                TestLine copying = new TestLine(settings());
                KafkaStreams passThrough = PassThrough.start(copying.cluster())) {
            List<byte[]> events = serve(sorting, gallery, queries);
            try (LoadGenerator toService = byKafka(sorting, events);
                    LoadGenerator toBaseline = byKafka(copying, events)) {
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

    /** Starts the service on a line, and returns the queries as events for it. */
    private List<byte[]> serve(TestLine line, List<Shape> gallery, List<Shape> queries) {
        long revision = line.teach(gallery);
        line.serve(MatchSettings.of(profile));
        EventWriter<Contour> writer =
                line.writer(Codecs.CONTOUR, line.topics().contours().name());
        return queries.stream()
                .map(query -> writer.write(Contour.of(query, revision)))
                .toList();
    }

    private static LoadGenerator byKafka(TestLine line, List<byte[]> events) {
        return new LoadGenerator(answered -> new KafkaLoop(line.cluster(), events, answered));
    }

    private void compareWithMqtt(List<Shape> gallery, List<Shape> queries) throws InterruptedException, IOException {
        Path folder = Files.createTempDirectory("shapeline-load");
        try (Mosquitto broker = new Mosquitto(folder).start();
                TestLine direct = new TestLine(settings());
                TestLine bridged = new TestLine(settings().with(Setting.MQTT_URL, broker.url(), "--mqtt"));
                TestPlant plant = new TestPlant(bridged.cluster(), MatchSettings.of(profile));
                LoadGenerator byKafka = byKafka(direct, serve(direct, gallery, queries));
                LoadGenerator byMqtt = new LoadGenerator(
                        answered -> new MqttLoop(broker.port(), bridged.topics().prefix(), queries, answered))) {
            bridged.teach(gallery);
            TestLine.eventually(() -> plant.plant.troubles().isEmpty());
            System.err.println("Warming up");
            byKafka.saturated(turn().multipliedBy(3));
            byMqtt.paced(rate / 4, turn());
            untilCompiled(byKafka, byMqtt);
            LongStream.Builder kafkaTimes = LongStream.builder();
            LongStream.Builder mqttTimes = LongStream.builder();
            for (int round = 1; round <= 2 * ROUNDS; round++) {
                byKafka.paced(rate, turn()).forEach(kafkaTimes);
                byMqtt.paced(rate, turn()).forEach(mqttTimes);
            }
            System.out.printf("%-36s %10s %13s %10s%n", "", "by MQTT", "by Kafka", "compared");
            printLatency("", mqttTimes, kafkaTimes);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    /** Runs each load until the JIT compiler rests. On two cores, its work shows in the latency. */
    private void untilCompiled(LoadGenerator... loads) throws InterruptedException {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        double busy = 1;
        for (int round = 0; round < MOST_WARM_UPS && busy > RESTING; round++) {
            long before = compiler.getTotalCompilationTime();
            for (LoadGenerator load : loads) {
                load.paced(rate, turn());
            }
            busy = (double) (compiler.getTotalCompilationTime() - before) / (loads.length * turn().toMillis());
            System.err.printf(Locale.ROOT, "The compiler took %.0f%% of a core%n", 100 * busy);
        }
    }

    private Duration turn() {
        return Duration.ofMillis(Math.round(1_000 * seconds));
    }

    private void measure(Subject service, Subject baseline) throws InterruptedException {
        Duration turn = turn();
        List<Subject> both = List.of(baseline, service);
        System.err.println("Warming up");
        baseline.load.saturated(turn);
        service.load.saturated(turn.multipliedBy(3));
        for (Subject subject : both) {
            whileTeaching(subject, turn.dividedBy(2));
        }
        untilCompiled(service.load, baseline.load);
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
                    TestLine.change(
                            subject.cluster,
                            TestLine.entries(List.of(lesson.withId(name).withLabel(name))));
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
        printThroughput(service.throughput, baseline.throughput);
        printLatency("", service.quiet, baseline.quiet);
        printLatency(", teaching", service.teaching, baseline.teaching);
    }

    private static void printThroughput(double service, double baseline) {
        System.out.printf(
                Locale.ROOT,
                "%-36s %10.0f %13.0f %9.2fx%n",
                "sustained events/s",
                service,
                baseline,
                service / baseline);
    }

    private void printLatency(String condition, LongStream.Builder service, LongStream.Builder baseline) {
        long[] ours = service.build().sorted().toArray();
        long[] theirs = baseline.build().sorted().toArray();
        for (int percent : new int[] {50, 99}) {
            ToDoubleFunction<long[]> millis = sorted -> LoadGenerator.millis(sorted, percent);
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

    static List<Shape> read(Path file) {
        List<Shape> shapes = new ArrayList<>();
        ShapeFiles.read(file, shapes::add);
        return shapes;
    }
}
