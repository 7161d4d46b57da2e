package dev.shapeline.line.client;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.Washers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GalleryClientIT {
    @AutoClose
    private final TestLine line = new TestLine();

    private GalleryState latest() {
        return line.gallery().latest();
    }

    @Test
    void concurrentWritersEachGetAWholeBatch() {
        List<CompletableFuture<Long>> writers = IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.supplyAsync(
                        () -> line.teach(Samples.queries("w" + writer + "-", 300)), task -> new Thread(task).start()))
                .toList();
        List<Long> revisions =
                writers.stream().map(CompletableFuture::join).sorted().toList();
        assertThat(revisions.stream()
                        .map(revision -> line.gallery().at(revision).entries().size()))
                .containsExactly(300, 600, 900, 1200);
    }

    @Test
    void aWriteThatFailsHalfWayChangesNothing() {
        long revision = line.teach(List.of(WEDGE));
        Shape tooLarge = ELL.withId("huge").withRings(ELL.outline().resample(300_000), List.of());
        assertThatThrownBy(() -> line.teach(List.of(ELL, tooLarge, ELL.withId("last"))))
                .hasMessageContainingAll("unchanged", "huge");
        assertThat(line.records(line.topics().gallery().name())).hasSize(2);
        assertThat(latest()).isEqualTo(new GalleryState(revision, List.of(WEDGE), null));
    }

    @Test
    void transactionsOfOtherWritersAreReadAsCommitted() {
        String topic = line.topics().gallery().name();
        EventWriter<GalleryEvent> events = line.writer(Codecs.GALLERY, topic);
        try (Cluster other = new Cluster(
                        line.cluster().settings().with(Map.of("kafka.producer.transactional.id", topic), "test"));
                KafkaProducer<byte[], byte[]> producer = other.producer()) {
            producer.initTransactions();
            for (Shape entry : List.of(ELL, WEDGE)) {
                producer.beginTransaction();
                assertThat(producer.send(new ProducerRecord<>(topic, new byte[1], events.write(Samples.teach(entry)))))
                        .succeedsWithin(TestLine.PATIENCE);
                if (entry.equals(ELL)) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
        }
        line.serve();
        assertThat(latest()).isEqualTo(new GalleryState(1, List.of(ELL), null));
        assertThat(line.ask(Samples.queries("q", 2)))
                .extracting(event -> event.answer().label())
                .containsExactly("ell", null);
    }

    @Test
    void aRangeEndsWhereItIsToldTo() {
        String topic = line.topics().deadLetters().name();
        long now = System.currentTimeMillis();
        for (int i = 0; i < 6; i++) {
            line.write(new ProducerRecord<>(topic, 0, now + 1000L * i, new byte[1], new byte[1]));
        }
        List<Long> offsets = new ArrayList<>();
        try (TopicReader reader = new TopicReader(line.cluster(), topic)) {
            Map<TopicPartition, Long> middle = reader.at(Instant.ofEpochMilli(now + 3500));
            reader.read(reader.at(Instant.ofEpochMilli(now + 1000)), middle, record -> offsets.add(record.offset()));
            assertThat(offsets).containsExactly(1L, 2L, 3L);
            reader.read(middle, reader.at(Instant.ofEpochMilli(now + 9000)), record -> offsets.add(record.offset()));
        }
        assertThat(offsets).containsExactly(1L, 2L, 3L, 4L, 5L);
    }

    @Test
    void besideAServiceTheLogHoldsNoCopyOfItsEntries() {
        long before = line.teach(List.of(ELL, WEDGE));
        line.teach(List.of(WEDGE.withLabel("renamed")));
        Gallery sorted = line.serve().pipeline().orElseThrow().gallery();
        assertThat(latest().entries())
                .hasSize(2)
                .allSatisfy(entry -> assertThat(entry)
                        .isSameAs(requireNonNull(sorted.entry(entry.id())).shape()));
        assertThat(line.gallery().at(before).entries()).containsExactly(ELL, WEDGE);
    }

    @Test
    void revisionsAreHadInAnyOrderAndATopicThatIsMadeAgainIsReadAnew() {
        long first = line.teach(List.of(ELL));
        long second = line.teach(List.of(WEDGE));
        line.change(new Rollback(0));

        assertThat(Stream.of(second, first, second, 0L)
                        .map(revision -> line.gallery().at(revision).entries().size()))
                .containsExactly(2, 1, 2, 0);
        assertThatThrownBy(() -> line.gallery().at(3))
                .hasMessageContaining("no revision 3: the last one before it is 2");

        line.delete(line.topics().gallery().name());
        line.gallery().preview(TestLine.entries(List.of(WEDGE)), new Pipeline(MatchSettings.of(Profile.PARTS)));
        assertThat(line.cluster().topicId(line.topics().gallery())).isEmpty();
        line.teach(Samples.queries("again", 5));
        assertThat(line.gallery().changes(10))
                .singleElement()
                .extracting(GalleryFold.Change::entries)
                .isEqualTo(5);
    }

    @Test
    void aPlanThatIsOvertakenIsReviewedAgain() {
        line.teach(List.of(ELL));
        AtomicBoolean overtake = new AtomicBoolean(true);
        Plan removal = now -> {
            Change change = GalleryPlans.removeCamera("belt").on(now);
            if (overtake.getAndSet(false)) {
                line.teach(List.of(WEDGE.withCamera("belt")));
            }
            return change;
        };
        line.change(GalleryPlans.camera("belt", Washers.camera(0.5)));

        assertThatThrownBy(() -> line.change(removal)).hasMessageContaining("wedge-1 needs the camera belt");
        assertThat(latest().cameras()).containsOnlyKeys("belt");
    }
}
