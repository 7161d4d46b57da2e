package dev.shapeline.study.replay;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.study.replay.Range.Span;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicArchiveIT {
    private final long morning = Instant.now().minus(Duration.ofHours(9)).toEpochMilli();

    @TempDir
    Path folder;

    @Test
    void everyAnswerIsRebuiltAfterTheGalleryAndTheSettingsChangedUnderLoad() {
        Conveyor belt = new Conveyor(5);
        List<Shape> drawings = belt.gallery();
        List<Shape> parts = Stream.generate(() -> belt.next().shape()).limit(60).toList();
        try (TestLine line = TestLine.onSendersClocks()) {
            long first = line.teach(drawings.subList(0, 2));
            Service service = line.serve();
            line.ask(parts.subList(0, 10));
            CompletableFuture<Void> teacher = CompletableFuture.runAsync(() -> {
                drawings.subList(2, 6).forEach(drawing -> line.teach(List.of(drawing)));
                line.change(GalleryPlans.remove(List.of(drawings.get(0).id()), false));
                line.change(new Rollback(first));
                line.teach(drawings);
            });
            int sent = 10;
            try (Sender sender = new Sender(line.cluster())) {
                Sender.Sending sending = sender.begin();
                for (; !teacher.isDone() || sent < 300; sent++) {
                    sending.send(
                            Contour.of(
                                    Samples.triggered(
                                            parts.get(sent % parts.size()).withId("part-" + sent)),
                                    0),
                            sent);
                    Utils.sleep(10);
                }
                sending.flush();
            }
            teacher.join();
            int total = sent;
            await().atMost(TestLine.PATIENCE).until(() -> line.answers().size() >= total);
            service.close();
            line.serve(MatchSettings.of(Profile.PARTS).withTop(1));
            line.ask(parts.subList(10, 30));
            List<MatchEvent> live = line.answers();
            assertThat(live.stream().map(MatchEvent::galleryRevision).distinct())
                    .hasSizeGreaterThan(3);
            assertThat(live.stream().map(MatchEvent::settings).distinct()).hasSize(2);

            Archive topics = new TopicArchive(line.cluster(), Range.ALL);
            Path file = folder.resolve("shift.avro");
            Recorder.save(topics, file, Run.quiet(2));

            for (Archive archive : List.of(topics, new Recording(file, Range.ALL))) {
                Shift shift = Shift.asRecorded(archive);
                assertThat(shift.replayed()).map(Replayed::event).containsExactlyInAnyOrderElementsOf(live);
                assertThat(shift.counts().get(Kind.IDENTICAL)).isEqualTo(total + 20);
                assertThat(archive.settings().orElseThrow()).contains("top=1");
            }
            assertThat(line.answers()).hasSameSizeAs(live);
        }
    }

    @Test
    void whatIsNoContourIsCountedAndARecordingKeepsTheCounts() throws Exception {
        try (TestLine line = TestLine.onSendersClocks()) {
            String topic = line.topics().contours().name();
            List<Shape> parts = Samples.queries("q", 7);
            for (int i = 0; i < 3; i++) {
                answer(line, parts.get(i), write(line, 0, morning, parts.get(i)), morning);
            }
            line.cluster()
                    .admin()
                    .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(2)))
                    .all()
                    .get();
            line.write(new ProducerRecord<>(topic, 0, morning, null, new byte[] {1, 2, 3}));
            line.write(new ProducerRecord<>(topic, 0, morning, null, (byte[]) null));
            line.write(new ProducerRecord<>(line.topics().gallery().name(), new byte[1], new byte[] {9}));
            line.write(new ProducerRecord<>(line.topics().matches().name(), 0, morning, null, new byte[] {9}));
            Source twice = write(line, 0, morning, parts.get(3));
            answer(line, parts.get(3), twice, morning);
            answer(line, parts.get(3), twice, morning);
            write(line, 0, morning, parts.get(3));
            inTransactions(line, parts.get(4), parts.get(5));

            Archive topics = new TopicArchive(line.cluster(), Range.ALL);
            write(line, 0, morning, parts.get(6));
            Path file = folder.resolve("shift.avro");
            Recorder.save(topics, file, Run.quiet(1));

            for (Archive archive : List.of(topics, new Recording(file, Range.ALL))) {
                Shift shift = Shift.asRecorded(archive);
                assertThat(shift.ids()).containsExactly("q2", "q3");
                assertThat(shift.counts())
                        .hasToString("contours: 6, replayed: 2, different from the record: 2,"
                                + " with no recorded answer: 2, undecodable: 2, sent twice: 1, expired offsets: 2,"
                                + " transaction markers and aborted records: 3, duplicate answers: 1,"
                                + " undecodable answers: 1, undecodable gallery records: 1");
            }
        }
    }

    @Test
    void rangesFindTheirAnswersWhateverTheOrderAndTheLag() {
        try (TestLine line = TestLine.onSendersClocks()) {
            List<Shape> parts = Samples.queries("q", 7);
            int[] partitions = {0, 1, 0, 0, 1, 3, 1};
            long[] minutes = {0, 10, 45, 20, 30, 25, 300};
            List<Runnable> answers = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                Shape part = parts.get(i);
                long time = morning + 60_000 * minutes[i];
                Source source = write(line, partitions[i], time, part);
                answers.add(() -> answer(line, part, source, time));
            }
            Collections.reverse(answers);
            answers.forEach(Runnable::run);
            Instant since = Instant.ofEpochMilli(morning + 600_000);

            assertThat(ids(line, Range.ALL)).containsExactly("q0", "q1", "q5", "q4", "q2", "q3", "q6");
            assertThat(ids(line, new Range(since, since.plusSeconds(1_200), List.of())))
                    .containsExactlyInAnyOrder("q1", "q3", "q5");
            assertThat(ids(line, offsets("0@1..", "3@0"))).containsExactlyInAnyOrder("q2", "q3", "q5");
            assertThat(ids(line, offsets("1..2"))).containsExactlyInAnyOrder("q2", "q4");
            assertThat(ids(line, offsets("50.."))).isEmpty();
            assertThatThrownBy(() -> ids(line, offsets("4@0.."))).hasMessageEndingWith("has no partition 4");
        }
    }

    @Test
    void morePartitionsThanAreOpenAtOnceAreAllRead() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.TOPIC_PARTITIONS, 34, "test"))) {
            line.configure(line.topics().contours().name(), "message.timestamp.type", "CreateTime");
            List<Shape> parts = Samples.queries("q", 34);
            for (int i = 0; i < parts.size(); i++) {
                answer(line, parts.get(i), write(line, i, morning, parts.get(i)), morning);
            }
            assertThat(ids(line, Range.ALL))
                    .isEqualTo(parts.stream().map(Shape::id).toList());
        }
    }

    @Test
    void answersAreFoundWhenTheBrokerStampsThem() throws Exception {
        try (TestLine line = TestLine.onSendersClocks()) {
            String matches = line.topics().matches().name();
            AlterConfigOp stamp = new AlterConfigOp(
                    new ConfigEntry("message.timestamp.type", "LogAppendTime"), AlterConfigOp.OpType.SET);
            line.cluster()
                    .admin()
                    .incrementalAlterConfigs(
                            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, matches), List.of(stamp)))
                    .all()
                    .get();
            await().atMost(TestLine.PATIENCE).until(() -> {
                line.write(new ProducerRecord<>(matches, new byte[0]));
                return line.records(matches).stream()
                        .anyMatch(record -> record.timestampType() == TimestampType.LOG_APPEND_TIME);
            });
            answer(line, ELL, write(line, 0, morning, ELL), morning);
            // An answer to a contour that had this place before the topic was made anew.
            answer(line, ELL, write(line, 1, morning, WEDGE), morning);

            assertThat(ids(line, Range.ALL)).containsExactly(ELL.id());
        }
    }

    @Test
    void noLiveTopicOfAnyLineIsADestination() {
        try (TestLine line = TestLine.onSendersClocks();
                TestLine other = TestLine.onSendersClocks()) {
            for (String topic : List.of(
                    line.topics().matches().name(),
                    line.topics().contours().name(),
                    line.topics().gallery().name(),
                    line.topics().deadLetters().name(),
                    other.topics().matches().name())) {
                assertThatThrownBy(() -> new Destination(line.cluster(), topic))
                        .hasMessageStartingWith(topic + " is a live topic");
            }
        }
    }

    private static Range offsets(String... spans) {
        return new Range(null, null, Stream.of(spans).map(Span::parse).toList());
    }

    private static List<String> ids(TestLine line, Range range) {
        return Shift.asRecorded(new TopicArchive(line.cluster(), range)).ids();
    }

    private static byte[] value(TestLine line, Shape part) {
        return line.writer(Codecs.CONTOUR, line.topics().contours().name()).write(Contour.of(part, 0));
    }

    private static Source write(TestLine line, int partition, long time, Shape part) {
        String topic = line.topics().contours().name();
        long offset = line.write(new ProducerRecord<>(topic, partition, time, null, value(line, part)));
        return new Source(topic, partition, offset);
    }

    /** Records an answer that no pipeline gave. */
    private static void answer(TestLine line, Shape part, Source source, long time) {
        String topic = line.topics().matches().name();
        EventWriter<MatchEvent> writer = line.writer(Codecs.MATCH, topic);
        MatchEvent event = MatchEvent.of(
                Answer.refusal(part.id(), Verdict.UNKNOWN, Cause.UNUSABLE, "made up"),
                Contour.of(part, 0),
                source,
                0,
                MatchSettings.of(Profile.PARTS).text());
        line.write(new ProducerRecord<>(topic, 0, time, null, writer.write(event)));
    }

    /** Takes the first four offsets of partition 1: two contours, each followed by a marker. */
    private void inTransactions(TestLine line, Shape aborted, Shape committed) throws Exception {
        String topic = line.topics().contours().name();
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                line.cluster().settings().text(Setting.BOOTSTRAP_SERVERS),
                "transactional.id",
                topic);
        try (KafkaProducer<byte[], byte[]> producer =
                        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
                TopicReader reader = new TopicReader(line.cluster(), topic)) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 1, morning, null, value(line, aborted)))
                    .get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, 1, morning, null, value(line, committed)))
                    .get();
            producer.commitTransaction();
            await().atMost(TestLine.PATIENCE)
                    .pollInSameThread()
                    .until(() -> requireNonNull(reader.end().get(new TopicPartition(topic, 1))) == 4);
        }
    }
}
