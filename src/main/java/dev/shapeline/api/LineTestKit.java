package dev.shapeline.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.client.Freshness;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.registry.ListRegistry;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.GalleryStore;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

/**
 * A whole line under Kafka's {@link TopologyTestDriver}, with your application beside it. It needs no broker, and its
 * clock stands still until you move it. Add {@code org.apache.kafka:kafka-streams-test-utils} to your tests' class path,
 * and use a kit from one thread.
 *
 * <pre>{@code
 * try (LineTestKit kit = LineTestKit.running(Packing::addTo)) {
 *     kit.apply(Lesson.of("wedge", wedge));
 *     kit.send(wedge);
 *     Decision decision = kit.decisions().get(0);
 *     assertEquals(Optional.of("wedge"), decision.label());
 *     kit.advance(Duration.ofMinutes(1));
 *     assertTrue(decision.isLate());
 * }
 * }</pre>
 */
public final class LineTestKit implements AutoCloseable {
    private final Line line;
    private final TopologyTestDriver driver;
    private final GalleryFold gallery = new GalleryFold();
    private final Freshness freshness;
    private final List<TestRecord<byte[], byte[]>> results = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private boolean sorts;
    private long galleryEnd;

    private LineTestKit(Map<String, String> named, BiConsumer<Line, StreamsBuilder> application) {
        Settings settings = Settings.defaults()
                .with(Setting.GALLERY_WAIT_MS, 0, Line.ORIGIN)
                .with(named, Line.ORIGIN);
        Topics topics = new Topics(settings.text(Setting.TOPIC_PREFIX), new ListRegistry());
        line = new Line(settings, topics, new Absent(settings, topics));
        freshness = line.brokers.freshness();
        StreamsBuilder builder = new StreamsBuilder();
        application.accept(line, builder);
        if (!sorts) {
            LineStreams.addSorting(line, builder);
        }
        Properties config = new Properties();
        config.putAll(settings.under(Settings.KAFKA));
        driver = new TopologyTestDriver(builder.build(), config, now);
    }

    /** {@return a kit with only the line} */
    public static LineTestKit sorting() {
        return running((line, builder) -> {});
    }

    /**
     * {@return a kit with your application} It adds the sorting, unless the application does.
     *
     * @param application builds your topology for the line that it is given
     */
    public static LineTestKit running(BiConsumer<Line, StreamsBuilder> application) {
        return running(Map.of(), application);
    }

    /**
     * {@return a kit with your application, on a line with settings}
     *
     * @param settings such as {@code deadline.ms} or {@code match.profile}
     * @param application builds your topology for the line that it is given
     */
    public static LineTestKit running(Map<String, String> settings, BiConsumer<Line, StreamsBuilder> application) {
        return new LineTestKit(settings, application);
    }

    /** {@return the line, for its topics and their serdes} No client can connect to it. */
    public Line line() {
        return line;
    }

    /** {@return the driver, for your own topics and stores} */
    public TopologyTestDriver driver() {
        return driver;
    }

    /** {@return the time on the kit's clock} */
    public Instant now() {
        return now;
    }

    /**
     * Changes the line, as {@link LineClient#apply} does.
     *
     * @param change such as a {@link Lesson}
     * @return what it has done
     */
    public Change.Applied apply(Change change) {
        Review review = Inputs.checked(
                () -> Review.of(change.plan, Plan.Line.of(gallery.state(), line.settings.matching(Map.of()))));
        String batch = UUID.randomUUID().toString();
        for (GalleryEvent event : GalleryEvent.batch(
                batch, review.change().steps(), review.base(), review.change().note())) {
            gallery.apply(event, galleryEnd++, now.toEpochMilli());
            input(line.topics.gallery())
                    .pipeInput(batch.getBytes(UTF_8), line.topics.gallery().write(event), now);
        }
        return new Change.Applied(gallery.revision(), review);
    }

    /**
     * Sends outlines, and returns once the line and your application have done all that they can.
     *
     * @param outlines one that was captured long before {@link #now} gives a late decision
     */
    public void send(Outline... outlines) {
        Stream.of(outlines).forEach(outline -> send(outline.sentAt(now)));
    }

    /**
     * Traces a photo, and sends its outlines.
     *
     * @param photo a triggered one, or a frame
     */
    public void send(Photo photo) {
        Inputs.checked(() -> photo.trace(gallery.state(), now)).forEach(this::send);
    }

    private void send(Contour contour) {
        Topic<byte[], Contour> topic = line.topics.contours();
        input(topic).pipeInput(Sender.key(contour.shape()), topic.write(contour.needing(gallery.revision())), now);
        collect();
    }

    /**
     * Moves the clock. Decisions grow late, and the line gives up waiting for missing views and frames.
     *
     * @param time how far
     */
    public void advance(Duration time) {
        now = now.plus(time);
        driver.advanceWallClockTime(time);
        collect();
    }

    /**
     * Gives your application every result so far again, as a line may after a crash. It should act on none of them twice.
     *
     * @throws IllegalArgumentException when the application does not read the part topic
     */
    public void repeatResults() {
        collect();
        results.forEach(input(line.topics.parts())::pipeInput);
    }

    /** {@return the decisions since the last call, as {@link LineClient#follow} would have given them} */
    public List<Decision> decisions() {
        collect();
        List<Decision> taken = List.copyOf(decisions);
        decisions.clear();
        return taken;
    }

    private void collect() {
        String topic = line.topics.parts().name();
        for (TestRecord<byte[], byte[]> record : driver.createOutputTopic(
                        topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList()) {
            freshness
                    .admit(
                            LineStreams.consumed(
                                    topic, 0, results.size(), record.timestamp(), record.headers(), record.value()),
                            now.toEpochMilli())
                    .ifPresent(outcome -> decisions.add(new Decision(outcome, this::now)));
            results.add(record);
        }
    }

    private TestInputTopic<byte[], byte[]> input(Topic<?, ?> topic) {
        return driver.createInputTopic(topic.name(), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Closes the driver. */
    @Override
    public void close() {
        driver.close();
    }

    private final class Absent implements Brokers {
        private final Settings settings;
        private final Topics topics;

        Absent(Settings settings, Topics topics) {
            this.settings = settings;
            this.topics = topics;
        }

        @Override
        public InstantSource clock() {
            return LineTestKit.this::now;
        }

        @Override
        public MeterRegistry meters() {
            return new SimpleMeterRegistry();
        }

        @Override
        public Cluster connect() {
            throw new IllegalStateException("a test kit's line has no broker: send and teach through the kit");
        }

        @Override
        public void prepareSorting() {
            sorts = true;
        }

        @Override
        public void guard(GalleryStore store) {}

        @Override
        public Freshness freshness() {
            return new Freshness(topics, settings.millis(Setting.DEADLINE_MS), Map.of());
        }
    }
}
