package dev.shapeline.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Codec;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.kafka.embedded.Embedded;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.Observer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.utils.Utils;

/**
 * A line of its own, with all topics made, on a real broker and registry that the tests of one JVM share. No service
 * runs on it until a test starts one.
 */
public final class TestLine implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final AtomicInteger LINES = new AtomicInteger();

    private final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private final List<Service> services = new ArrayList<>();

    /** Started on first use. */
    private static final class Shared {
        static final Embedded SERVERS = start();

        private static Embedded start() {
            try {
                Path folder = Files.createTempDirectory("shapeline-test");
                Embedded servers = new Embedded(folder, "127.0.0.1", 0, 0);
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    servers.close();
                    Utils.closeQuietly(() -> Utils.delete(folder.toFile()), "the broker's folder");
                }));
                return servers;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public TestLine() {
        this(freshSettings());
    }

    public TestLine(Settings settings) {
        cluster = new Cluster(settings);
        new TopicSetup(cluster).all();
        producer = cluster.producer();
    }

    /** A line whose contour and gallery topics keep their senders' timestamps, as those of the first release do. */
    public static TestLine onSendersClocks() {
        TestLine line = new TestLine();
        line.configure(line.topics().contours().name(), "message.timestamp.type", "CreateTime");
        line.configure(line.topics().gallery().name(), "message.timestamp.type", "CreateTime");
        return line;
    }

    /** Alters a topic, and waits until the broker says so. */
    public void configure(String topic, String name, String value) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        AlterConfigOp set = new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
        Cluster.get(
                cluster.admin()
                        .incrementalAlterConfigs(Map.of(resource, List.of(set)))
                        .all(),
                "alter");
        eventually(() -> requireNonNull(cluster.admin()
                        .describeConfigs(List.of(resource))
                        .all()
                        .get()
                        .get(resource))
                .get(name)
                .value()
                .equals(value));
    }

    /** Deletes a topic, and waits until the broker says so. */
    public void delete(String topic) {
        Cluster.get(cluster.admin().deleteTopics(List.of(topic)).all(), "delete");
        eventually(() -> !cluster.admin().listTopics().names().get().contains(topic));
    }

    public static void eventually(Callable<Boolean> condition) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .until(condition);
    }

    /** Waits until a service is not ready for a reason with these words. */
    public static void awaitNotReady(Service service, String words) {
        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(service.notReady().orElse("ready")).contains(words));
    }

    /** Starts a service that may not get ready. It ends with the line. */
    public Service begin(MatchSettings matching) {
        Service service = new Service(cluster.settings(), matching, Observer.NONE);
        services.add(service);
        var unused = CompletableFuture.runAsync(() -> service.start(cluster), task -> new Thread(task).start());
        return service;
    }

    /** Sends shapes and does not wait. */
    public void send(List<Shape> shapes) {
        send(cluster, shapes);
    }

    public static void send(Cluster cluster, List<Shape> shapes) {
        try (Sender sender = new Sender(cluster)) {
            Sender.Sending sending = sender.begin();
            IntStream.range(0, shapes.size()).forEach(i -> sending.send(Contour.of(shapes.get(i), 0), i));
            sending.flush();
        }
    }

    /** Waits until there are this many answers, and returns them all. */
    public List<MatchEvent> awaitAnswers(int count) {
        eventually(() -> answers().size() >= count);
        return answers();
    }

    /** Settings that reach the shared servers, with a topic prefix that no other test has, no warm-up and a deadline of a minute. */
    public static Settings freshSettings() {
        return Settings.defaults()
                .with(Setting.BOOTSTRAP_SERVERS, Shared.SERVERS.bootstrapServers(), "test")
                .with(Setting.SCHEMA_REGISTRY_URL, Shared.SERVERS.registryUrl(), "test")
                .with(Setting.TOPIC_PREFIX, "line" + LINES.incrementAndGet(), "test")
                .with(Setting.DEADLINE_MS, 60_000, "test")
                .with(Setting.WARMUP_MS, 0, "test");
    }

    public Cluster cluster() {
        return cluster;
    }

    public Topics topics() {
        return cluster.topics();
    }

    /** A command's arguments, followed by the flags that reach this line. */
    public List<String> command(Object... arguments) {
        List<String> words =
                new ArrayList<>(Stream.of(arguments).map(String::valueOf).toList());
        for (Settings.Shown setting : cluster.settings().shown()) {
            if (!setting.origin().equals("default")) {
                words.addAll(List.of("--set", setting.name() + "=" + setting.value()));
            }
        }
        return words;
    }

    /** Starts a service in this JVM with the default profile, and waits until it is ready. It ends with the line. */
    public Service serve() {
        return serve(MatchSettings.of(Profile.PARTS));
    }

    public Service serve(MatchSettings matching) {
        Service service = new Service(cluster.settings(), matching, Observer.NONE);
        services.add(service);
        service.start(cluster);
        return service;
    }

    /** Puts entries in the gallery as they are, as another program could, and returns the new revision. */
    public long teach(List<Shape> entries) {
        return change(entries(entries));
    }

    public static Plan entries(List<Shape> entries) {
        return line ->
                new Change("test", entries.stream().map(GalleryEvent.Teach::new).toList(), List.of());
    }

    public long change(Plan plan) {
        return change(cluster, plan);
    }

    public static long change(Cluster cluster, Plan plan) {
        return GalleryClient.of(cluster)
                .change(plan, MatchSettings.of(Profile.PARTS), false, null, note -> note)
                .revision();
    }

    public GalleryClient gallery() {
        return GalleryClient.of(cluster);
    }

    /** Sends shapes, and returns their answers in the same order. A dead letter fails the test. */
    public List<MatchEvent> ask(List<Shape> shapes) {
        List<MatchEvent> answers = new CopyOnWriteArrayList<>();
        try (Conversation conversation = new Conversation(
                cluster, PATIENCE, outcome -> answers.add(requireNonNull(outcome.event(), outcome::toString)))) {
            shapes.forEach(conversation::send);
            conversation.finish();
        }
        return answers;
    }

    /** Writes any record, and returns its offset. */
    public long write(ProducerRecord<byte[], byte[]> record) {
        try {
            return producer.send(record).get().offset();
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A writer whose schema is registered for a topic of this line. */
    public <T> EventWriter<T> writer(Codec<T> codec, String topic) {
        return EventWriter.of(codec, topic, cluster.registry());
    }

    /** The committed records that a topic holds now. */
    public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (TopicReader reader = new TopicReader(cluster, topic)) {
            reader.readAll(records::add);
        }
        return records;
    }

    /** Every answer so far, duplicates included. */
    public List<MatchEvent> answers() {
        return events(Codecs.MATCH, topics().matches().name());
    }

    public List<DeadLetter> deadLetters() {
        return events(Codecs.DEAD_LETTER, topics().deadLetters().name());
    }

    /** Every record of what a part was given, or none while that topic is missing. */
    public List<Given> given() {
        String topic = topics().given().name();
        return cluster.topicNames().contains(topic) ? events(Codecs.GIVEN, topic) : List.of();
    }

    private <T> List<T> events(Codec<T> codec, String topic) {
        EventReader<T> reader = new EventReader<>(codec, cluster.registry());
        return records(topic).stream()
                .map(record -> reader.read(record.value()))
                .toList();
    }

    @Override
    public void close() {
        services.forEach(Service::close);
        producer.close(Duration.ZERO);
        cluster.close();
    }
}
