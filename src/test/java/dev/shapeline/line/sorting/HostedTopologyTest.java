package dev.shapeline.line.sorting;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.seen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.MemoryRegistry;
import dev.shapeline.testing.Samples;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The topology inside somebody else's application, with typed topics and none of the service. */
class HostedTopologyTest {
    private final MemoryRegistry registry = new MemoryRegistry();
    private final Topics topics = new Topics("line", registry);

    @AutoClose
    private final TopologyTestDriver driver = new TopologyTestDriver(application());

    /** Sorts, and goes on to write each answer's label. */
    private Topology application() {
        StreamsBuilder builder = new StreamsBuilder();
        new SortingTopology(
                        topics,
                        MatchSettings.of(Profile.PARTS),
                        Host.plain(
                                Settings.defaults().with(Setting.GALLERY_WAIT_MS, 0, "test"),
                                new SimpleMeterRegistry()))
                .addTo(builder);
        builder.stream(
                        topics.matches().name(),
                        Consumed.with(topics.matches().keys(), topics.matches().values()))
                .mapValues(
                        event -> event.answer().id() + " is " + event.answer().label())
                .to("labels", Produced.with(Serdes.ByteArray(), Serdes.String()));
        return builder.build();
    }

    private <K, V> TestInputTopic<K, V> input(Topic<K, V> topic) {
        return driver.createInputTopic(
                topic.name(), topic.keys().serializer(), topic.values().serializer());
    }

    private <K, V> TestOutputTopic<K, V> output(Topic<K, V> topic) {
        return driver.createOutputTopic(
                topic.name(), topic.keys().deserializer(), topic.values().deserializer());
    }

    @Test
    void theApplicationGoesOnFromTheAnswers() {
        input(topics.gallery()).pipeInput(new byte[1], Samples.teach(ELL));

        input(topics.contours()).pipeInput(Contour.of(seen(ELL, "a"), 1));

        assertThat(driver.createOutputTopic(
                                "labels",
                                Serdes.ByteArray().deserializer(),
                                Serdes.String().deserializer())
                        .readValuesToList())
                .containsExactly("a is ell");
    }

    @Test
    void anOutcomeDoesNotInheritTheSchemaOfItsContour() {
        Headers headers = new RecordHeaders().add("__value_schema_id", new byte[] {7});

        input(topics.contours()).pipeInput(new TestRecord<>(new byte[1], Contour.of(ELL, 0), headers));

        assertThat(output(topics.matches()).readRecord().headers())
                .extracting(Header::key)
                .containsExactly("shapeline-original-__value_schema_id");
    }

    @Test
    void aGalleryInDoubtStopsTheApplicationRatherThanDecide() {
        input(topics.gallery()).pipeInput(new byte[1], Samples.teach(ELL));
        input(topics.gallery())
                .pipeInput(new byte[1], new GalleryEvent(new GalleryEvent.Unreadable("later"), null, null));

        assertThatThrownBy(() -> input(topics.contours()).pipeInput(Contour.of(seen(ELL, "a"), 0)))
                .rootCause()
                .hasMessageContaining("the gallery is in doubt");
        assertThat(output(topics.matches()).isEmpty()).isTrue();
        assertThat(output(topics.deadLetters()).isEmpty()).isTrue();
    }
}
