package dev.shapeline.line.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Codec;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.store.LineRecords;
import dev.shapeline.testing.MemoryRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.jspecify.annotations.Nullable;

/** The watch's real topology in a {@link TopologyTestDriver}, behind a sorter in this thread, on a clock that tests move. */
public final class WatchRig implements LineRecords, AutoCloseable {
    public static final Instant START = Instant.parse("2020-03-02T06:00:00Z");

    final Topology topology;
    private final MemoryRegistry registry = new MemoryRegistry();
    private final Topics topics = new Topics("shapeline", registry);
    private final EventWriter<MatchEvent> writer = EventWriter.of(Codecs.MATCH, "", registry);
    private final TopologyTestDriver driver;
    private final TestInputTopic<byte[], byte[]> matches;
    private final GalleryIndexer indexer = new GalleryIndexer(MatchSettings.of(Profile.PARTS), leftOut -> {});
    private final GalleryFold fold = new GalleryFold();
    private final List<Revision> revisions = new ArrayList<>(List.of(new Revision(fold.state())));
    private final Map<Long, Shape> contours = new HashMap<>();
    private final WatchOutputs outputs = new WatchOutputs();
    private final List<Alert> alertRecords = new ArrayList<>();
    private Pipeline pipeline = indexer.index(fold.state());
    private Instant now = START;
    private long offset;

    public WatchRig() {
        topology = WatchTopology.of(Settings.defaults(), topics, this, "topic-id");
        driver = new TopologyTestDriver(topology, new Properties(), START);
        matches =
                driver.createInputTopic(topics.matches().name(), new ByteArraySerializer(), new ByteArraySerializer());
    }

    public void teach(Shape... entries) {
        Stream.of(entries).forEach(entry -> edit(new GalleryEvent.Teach(entry)));
    }

    public void edit(GalleryEvent.Step step) {
        fold.apply(new GalleryEvent(step, null, null), fold.revision(), 0);
        revisions.add(new Revision(fold.state()));
        pipeline = indexer.index(fold.state());
    }

    public Answer decide(Shape shape) {
        return pipeline.decide(shape);
    }

    /** Sorts a part now, and shows the watch its answer. */
    public MatchEvent send(Shape shape) {
        return send(shape, decide(shape));
    }

    /** The same with an answer that is known. */
    public MatchEvent send(Shape shape, Answer answer) {
        MatchEvent event = answer(shape, answer, 0);
        write(event, now);
        return event;
    }

    /** Gives a contour its place, and shows the watch nothing yet. */
    public MatchEvent answer(Shape shape, Answer answer, int partition) {
        contours.put(offset, shape);
        return MatchEvent.of(
                answer,
                Contour.of(shape, 0),
                new Source(topics.contours().name(), partition, offset++),
                pipeline.revision(),
                pipeline.settingsText());
    }

    public void write(MatchEvent event, Instant sent) {
        write(writer.write(event), sent);
    }

    public void write(byte @Nullable [] value, Instant sent) {
        matches.pipeInput(null, value, sent);
    }

    public void write(Given part) {
        driver.createInputTopic(topics.given().name(), new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(null, topics.given().write(part), now);
    }

    /** As when the contour topic's retention has passed. */
    public void forgetContours() {
        contours.clear();
    }

    /** Lets time pass, second by second. */
    public void pass(int seconds) {
        for (int i = 0; i < seconds; i++) {
            skip(Duration.ofSeconds(1));
        }
    }

    /** Lets time pass in one step. */
    public void skip(Duration time) {
        now = now.plus(time);
        driver.advanceWallClockTime(time);
        drain(topics.statistics().name(), Codecs.STATISTICS, (key, window) -> outputs.putWindow(window));
        drain(topics.totals().name(), Codecs.TOTALS, (key, totals) -> outputs.putTotals(totals));
        drain(topics.unknowns().name(), Codecs.UNKNOWN_GROUP, outputs::putGroup);
        drain(topics.alerts().name(), Codecs.ALERT, (key, alert) -> {
            alertRecords.add(requireNonNull(alert));
            outputs.putAlert(key, alert);
        });
        // The driver keeps every record that has been written until it is read.
        for (String topic : driver.producedTopicNames()) {
            records(topic);
        }
    }

    /** Waits until every part has been let through. */
    public WatchRig settled() {
        pass(5);
        return this;
    }

    public Instant now() {
        return now;
    }

    public List<Alert> alerts() {
        return outputs.alerts();
    }

    /** One for each raising and each clearing. */
    public List<Alert> alertRecords() {
        return alertRecords.stream().filter(Alert::changesState).toList();
    }

    /** The records that only bring an open alert new figures. */
    public List<Alert> alertUpdates() {
        return alertRecords.stream().filter(alert -> !alert.changesState()).toList();
    }

    public List<Statistics> windows() {
        return outputs.windows();
    }

    public List<WatchView.TrendPoint> trend() {
        return outputs.trend();
    }

    public Totals totals() {
        return outputs.totals().orElseThrow();
    }

    public List<UnknownGroup> groups() {
        return outputs.groups();
    }

    /** What a store holds, by the text of its keys. */
    public Map<String, byte[]> stored(String name) {
        Map<String, byte[]> all = new TreeMap<>();
        try (KeyValueIterator<Object, byte[]> values =
                driver.<Object, byte[]>getKeyValueStore(name).all()) {
            values.forEachRemaining(one -> all.put(one.key.toString(), one.value));
        }
        return all;
    }

    private <T> void drain(String topic, Codec<T> codec, BiConsumer<String, @Nullable T> sink) {
        for (KeyValue<byte[], byte[]> record : records(topic)) {
            sink.accept(
                    new String(record.key, UTF_8),
                    record.value == null ? null : new EventReader<>(codec, registry).read(record.value));
        }
    }

    private List<KeyValue<byte[], byte[]>> records(String topic) {
        return driver.createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readKeyValuesToList();
    }

    @Override
    public Optional<Shape> contour(UnknownGroup.Sample where) {
        return Optional.ofNullable(contours.get(where.offset()));
    }

    @Override
    public Optional<Revision> revision(long number) {
        return number < revisions.size() ? Optional.of(revisions.get((int) number)) : Optional.empty();
    }

    @Override
    public Optional<Revision> latest() {
        return revision(fold.revision());
    }

    @Override
    public void close() {
        driver.close();
    }
}
