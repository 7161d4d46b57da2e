package dev.shapeline.line.client;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GalleryLogIT {
    @AutoClose
    private final TestLine line = new TestLine();

    private GalleryState latest() {
        try (GalleryLog log = new GalleryLog(line.cluster())) {
            return log.latest();
        }
    }

    @Test
    void concurrentWritersEachGetAWholeBatch() {
        List<CompletableFuture<Long>> writers = IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.supplyAsync(
                        () -> line.teach(Samples.queries("w" + writer + "-", 300)), task -> new Thread(task).start()))
                .toList();
        List<Long> revisions =
                writers.stream().map(CompletableFuture::join).sorted().toList();
        try (GalleryLog log = new GalleryLog(line.cluster())) {
            assertThat(revisions.stream()
                            .map(revision -> log.at(revision).entries().size()))
                    .containsExactly(300, 600, 900, 1200);
        }
    }

    @Test
    void aWriteThatFailsHalfWayChangesNothing() {
        long revision = line.teach(List.of(WEDGE));
        Shape tooLarge = ELL.withId("huge").withRings(ELL.outline().resample(300_000), List.of());
        assertThatThrownBy(() -> line.teach(List.of(ELL, tooLarge, ELL.withId("last"))))
                .hasMessageContainingAll("unchanged", "huge");
        assertThat(line.records(line.topics().gallery())).hasSize(2);
        assertThat(latest()).isEqualTo(new GalleryState(revision, List.of(WEDGE), null));
    }

    @Test
    void transactionsOfOtherWritersAreReadAsCommitted() {
        String topic = line.topics().gallery();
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
        String topic = line.topics().deadLetters();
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
        try (GalleryLog log = new GalleryLog(line.cluster())) {
            assertThat(log.at(before).entries()).containsExactly(ELL, WEDGE);
        }
    }
}
