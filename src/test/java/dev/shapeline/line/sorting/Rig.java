package dev.shapeline.line.sorting;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.TimestampWindow;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.testing.MemoryRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;

/** The real topology in a {@link TopologyTestDriver}. */
final class Rig implements AutoCloseable {

    static final RecordLimits LIMITS = new RecordLimits(1 << 20);
    static final Pipeline UNTAUGHT = new Pipeline(MatchSettings.of(Profile.PARTS));

    final MemoryRegistry registry = new MemoryRegistry();
    final Topics topics = new Topics("shapeline", registry);
    final EventWriter<Contour> contourWriter = EventWriter.of(Codecs.CONTOUR, "", registry);
    final EventWriter<GalleryEvent> galleryWriter = EventWriter.of(Codecs.GALLERY, "", registry);
    final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    final List<String> doubts = new ArrayList<>();
    final Topology topology;
    final TestInputTopic<byte[], byte[]> contours;
    final TestInputTopic<byte[], byte[]> gallery;
    final TestOutputTopic<byte[], byte[]> matches;
    final TestOutputTopic<byte[], byte[]> deadLetters;
    final TestOutputTopic<byte[], MatchEvent> parts;
    final TopologyTestDriver driver;

    Rig() {
        this(Runnable::run, Observer.NONE);
    }

    Rig(Executor indexing, Observer observer) {
        Host host = new Host(
                LIMITS,
                Duration.ofMillis(50),
                new LineMetrics(meters, false),
                observer,
                indexing,
                doubts::add,
                topic -> TimestampWindow.ANY,
                true);
        topology = new SortingTopology(topics, UNTAUGHT.settings(), host)
                .addTo(new StreamsBuilder())
                .build();
        driver = new TopologyTestDriver(topology);
        contours =
                driver.createInputTopic(topics.contours().name(), new ByteArraySerializer(), new ByteArraySerializer());
        gallery =
                driver.createInputTopic(topics.gallery().name(), new ByteArraySerializer(), new ByteArraySerializer());
        matches = driver.createOutputTopic(
                topics.matches().name(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        deadLetters = driver.createOutputTopic(
                topics.deadLetters().name(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        parts = driver.createOutputTopic(
                topics.parts().name(),
                new ByteArrayDeserializer(),
                topics.parts().values().deserializer());
    }

    void edit(GalleryEvent.Step step) {
        gallery.pipeInput(new byte[1], galleryWriter.write(new GalleryEvent(step, null, null)));
    }

    void teach(Shape entry) {
        edit(new GalleryEvent.Teach(entry));
    }

    void send(Contour contour) {
        contours.pipeInput(contourWriter.write(contour));
    }

    MatchEvent ask(Shape shape) {
        send(Contour.of(shape, 0));
        return answer(matches.readValue());
    }

    MatchEvent answer(byte[] value) {
        return topics.matches().read(value);
    }

    DeadLetter letter(byte[] value) {
        return topics.deadLetters().read(value);
    }

    @Override
    public void close() {
        driver.close();
    }
}
