package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.seen;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.Run;
import dev.shapeline.study.replay.TopicArchive;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Senders whose clocks are wrong, and topics that care. */
class ClocksIT {
    private static final long IN_1970 = 5_000;

    private static void send(TestLine line, String id, long timestamp) {
        String topic = line.topics().contours().name();
        line.write(new ProducerRecord<>(
                topic,
                0,
                timestamp,
                new byte[1],
                line.writer(Codecs.CONTOUR, topic).write(Contour.of(seen(ELL, id), 0))));
    }

    /** What retention does. */
    private static void deleteBefore(TestLine line, long offset) {
        Cluster.get(
                line.cluster()
                        .admin()
                        .deleteRecords(Map.of(
                                new TopicPartition(line.topics().contours().name(), 0),
                                RecordsToDelete.beforeOffset(offset)))
                        .all(),
                "delete");
    }

    @Test
    void aNewLineGoesByTheBrokersClock() {
        Instant start = Instant.now();
        try (TestLine line = new TestLine()) {
            send(line, "behind", IN_1970);
            send(line, "ahead", start.plus(Duration.ofHours(2)).toEpochMilli());
            line.serve();
            line.awaitAnswers(2);

            List<Long> stored = line.records(line.topics().contours().name()).stream()
                    .map(ConsumerRecord::timestamp)
                    .toList();
            assertThat(stored).allMatch(time -> time >= start.toEpochMilli() && time <= System.currentTimeMillis());
            assertThat(line.records(line.topics().matches().name()))
                    .extracting(ConsumerRecord::timestamp)
                    .isEqualTo(stored);
        }
    }

    @Test
    void oldContoursGetOutcomesThatTheBrokerKeepsAndReplayFinds() {
        try (TestLine line = TestLine.onSendersClocks()) {
            Instant start = Instant.now();
            long yesterday = start.minus(Duration.ofDays(1)).toEpochMilli();
            line.configure(line.topics().deadLetters().name(), "message.timestamp.before.max.ms", "3600000");
            line.configure(line.topics().contours().name(), "retention.ms", "-1");
            send(line, "old", IN_1970);
            line.write(new ProducerRecord<>(line.topics().contours().name(), 0, yesterday, new byte[1], new byte[1]));
            line.serve();
            line.awaitAnswers(1);
            eventually(() -> !line.deadLetters().isEmpty());

            List<ConsumerRecord<byte[], byte[]>> outputs = List.of(
                    line.records(line.topics().matches().name()).get(0),
                    line.records(line.topics().deadLetters().name()).get(0));
            assertThat(outputs).allMatch(record -> record.timestamp() >= start.toEpochMilli());
            assertThat(outputs).extracting(CarriedHeaders::contourTimestamp).containsExactly(IN_1970, yesterday);
            List<byte @Nullable []> recorded = new ArrayList<>();
            new TopicArchive(line.cluster(), Range.ALL)
                    .contours(true, Run.quiet(1), (contour, answer) -> recorded.add(answer));
            assertThat(recorded).containsExactly(outputs.get(0).value(), null);
        }
    }

    @Test
    void contoursThatWereDeletedUnansweredAreCounted() {
        try (TestLine line = new TestLine()) {
            line.serve().close();
            IntStream.range(0, 4).forEach(i -> send(line, "early" + i, IN_1970));
            deleteBefore(line, 3);

            Service service = line.serve();

            assertThat(line.awaitAnswers(1).get(0).answer().id()).isEqualTo("early3");
            assertThat(service.metrics()).contains("shapeline_contours_lost_total 3.0");
        }
    }

    @Test
    void soAreThoseDeletedUnderARunningService() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.TOPIC_PARTITIONS, 1, "test"));
                Cluster other = new Cluster(line.cluster()
                        .settings()
                        .with(
                                Map.of(
                                        "kafka.producer.transactional.id",
                                        line.topics().prefix()),
                                "test"));
                KafkaProducer<byte[], byte[]> camera = other.producer()) {
            Service service = line.serve();
            line.ask(List.of(ELL));
            // An open transaction keeps the service from reading on.
            camera.initTransactions();
            camera.beginTransaction();
            assertThat(camera.send(new ProducerRecord<>(line.topics().contours().name(), new byte[1])))
                    .succeedsWithin(TestLine.PATIENCE);
            send(line, "lost", IN_1970);

            deleteBefore(line, 3);

            eventually(() -> service.metrics().contains("shapeline_contours_lost_total 2.0"));
            camera.abortTransaction();
            assertThat(line.ask(List.of(ELL))).hasSize(1);
        }
    }

    /** The constructor refuses a negative timestamp, which other clients can send. */
    private static final class Unstamped extends ProducerRecord<byte[], byte[]> {
        Unstamped(String topic, byte[] value) {
            super(topic, new byte[1], value);
        }

        @Override
        public Long timestamp() {
            return -1L;
        }
    }

    @Test
    void aGalleryRecordWithoutATimestampCountsLiveAndAtTheNextStart() {
        try (TestLine line = TestLine.onSendersClocks()) {
            String topic = line.topics().gallery().name();
            Service first = line.serve();
            line.write(new Unstamped(topic, line.writer(Codecs.GALLERY, topic).write(Samples.teach(ELL))));
            assertThat(line.records(topic).get(0).timestamp()).isEqualTo(-1);

            assertThat(line.ask(List.of(seen(ELL, "live"))).get(0).answer().label())
                    .isEqualTo("ell");
            first.close();
            line.serve();
            assertThat(line.ask(List.of(seen(ELL, "restored"))).get(0).answer().label())
                    .isEqualTo("ell");
        }
    }
}
