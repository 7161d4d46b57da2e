package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.TestLine.awaitNotReady;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The service is ready, and its figures are right, only as far as parts are really answered. */
class ReadinessIT {
    private static void forgetOffsets(TestLine line) {
        eventually(() -> line.cluster().members(line.topics().prefix()).isEmpty());
        Cluster.get(
                line.cluster()
                        .admin()
                        .deleteConsumerGroups(List.of(line.topics().prefix()))
                        .all(),
                "forget");
    }

    private static Settings transactional() {
        return TestLine.freshSettings()
                .with(Setting.EXACTLY_ONCE, true, "test")
                .with(Setting.TOPIC_PARTITIONS, 1, "test");
    }

    @Test
    void aDeletedOutputTopicStopsTheDecidingUntilItIsBack() {
        try (TestLine line = new TestLine()) {
            Service service = line.serve();

            line.delete(line.topics().matches().name());

            awaitNotReady(service, line.topics().matches().name() + " has been deleted");
            line.send(Samples.queries("waiting", 5));
            new TopicSetup(line.cluster()).all();
            assertThat(line.awaitAnswers(5)).hasSize(5);
            eventually(() -> service.notReady().isEmpty());
        }
    }

    @Test
    void aDeletedTopicIsMadeAgainAfterItsGrace() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.TOPIC_GRACE_MS, 1_000, "test"))) {
            Service service = line.serve();
            Topic<?, ?> contours = line.topics().contours();
            Optional<Uuid> first = line.cluster().topicId(contours);

            Cluster.get(
                    line.cluster()
                            .admin()
                            .deleteTopics(List.of(contours.name()))
                            .all(),
                    "delete");

            eventually(() -> line.cluster()
                            .topicId(contours)
                            .filter(id -> !first.equals(Optional.of(id)))
                            .isPresent()
                    && service.notReady().isEmpty());
            assertThat(line.ask(List.of(ELL))).hasSize(1);
        }
    }

    @Test
    void aThreadThatIsStuckIsNoticed() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        Observer stuck = new Observer() {
            @Override
            public void answered(MatchEvent event, Shape query, @Nullable Shape entry, long latencyMicros) {
                release.join();
            }
        };
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.STALL_MS, 2_000, "test"));
                Service service = new Service(line.cluster().settings(), MatchSettings.of(Profile.PARTS), stuck)) {
            service.start(line.cluster());
            line.send(List.of(ELL));

            awaitNotReady(service, "stuck");
            release.complete(null);
            eventually(() -> service.notReady().isEmpty());
        }
    }

    @Test
    void anAddedPartitionIsCountedAndAnswered() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.TOPIC_PARTITIONS, 1, "test"))) {
            String topic = line.topics().contours().name();
            Backlog backlog = new Backlog(line.cluster(), "another group");
            line.serve();

            Cluster.get(
                    line.cluster()
                            .admin()
                            .createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                            .all(),
                    "grow");
            line.write(new ProducerRecord<>(
                    topic, 1, new byte[1], line.writer(Codecs.CONTOUR, topic).write(Contour.of(ELL, 0))));

            assertThat(backlog.records()).isOne();
            assertThat(line.awaitAnswers(1).get(0).source().partition()).isOne();
        }
    }

    @Test
    void expiredOffsetsAnswerOnlyWhatHasNoOutcome() {
        try (TestLine line = new TestLine()) {
            Service first = line.serve();
            line.ask(Samples.queries("old", 12));
            line.write(new ProducerRecord<>(line.topics().contours().name(), 0, new byte[1], new byte[1]));
            eventually(() -> !line.deadLetters().isEmpty());
            first.close();
            forgetOffsets(line);
            line.send(Samples.queries("waiting", 12));

            line.serve();

            eventually(() -> new Backlog(line.cluster(), line.topics().prefix()).records() == 0);
            assertThat(line.answers())
                    .extracting(event -> event.answer().id())
                    .hasSize(24)
                    .doesNotHaveDuplicates();
            assertThat(line.deadLetters()).hasSize(1);
        }
    }

    @Test
    void answersToAnEarlierContourTopicHideNoNewContour() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.TOPIC_PARTITIONS, 1, "test"))) {
            Service first = line.serve();
            line.ask(Samples.queries("q", 2));
            first.close();
            forgetOffsets(line);
            line.delete(line.topics().contours().name());
            new TopicSetup(line.cluster()).all();
            line.send(Samples.queries("q", 3));

            line.serve();

            assertThat(line.awaitAnswers(5)).hasSize(5);
        }
    }

    @Test
    void aWaitForTheGalleryAbortsNoAnswer() {
        try (TestLine line = new TestLine(transactional().with(Setting.GALLERY_WAIT_MS, 5_500, "test"))) {
            String topic = line.topics().contours().name();
            for (long revision : new long[] {0, 99}) {
                line.write(new ProducerRecord<>(
                        topic, line.writer(Codecs.CONTOUR, topic).write(Contour.of(ELL, revision))));
            }
            // No commit comes between the two.
            try (TestLine slow = new TestLine(
                            line.cluster().settings().with(Map.of("kafka.commit.interval.ms", "3000"), "test"));
                    TestLine dirty = new TestLine(line.cluster()
                            .settings()
                            .with(Map.of("kafka.isolation.level", "read_uncommitted"), "test"))) {
                slow.serve();
                eventually(() -> !line.deadLetters().isEmpty());

                assertThat(dirty.answers()).hasSize(1);
            }
        }
    }

    @Test
    void abortedAnswersAreNotCounted() {
        CompletableFuture<Void> written = new CompletableFuture<>();
        CompletableFuture<Void> aborted = new CompletableFuture<>();
        Observer stalling = new Observer() {
            @Override
            public void answered(MatchEvent event, Shape query, @Nullable Shape entry, long latencyMicros) {
                if (query.id().equals("q1")) {
                    written.complete(null);
                    aborted.join();
                }
            }
        };
        Settings settings = transactional().with(Map.of("kafka.commit.interval.ms", "2000"), "test");
        try (TestLine line = new TestLine(settings);
                TestLine dirty =
                        new TestLine(settings.with(Map.of("kafka.isolation.level", "read_uncommitted"), "test"));
                Service service = new Service(settings, MatchSettings.of(Profile.PARTS), stalling)) {
            service.start(line.cluster());
            line.ask(List.of(ELL));
            line.send(Samples.queries("q", 2));
            assertThat(written).succeedsWithin(TestLine.PATIENCE);
            dirty.awaitAnswers(2);
            List<String> open = Cluster.get(
                            line.cluster().admin().listTransactions().all(), "list")
                    .stream()
                    .map(transaction -> transaction.transactionalId())
                    .filter(id -> id.startsWith(line.topics().prefix() + "-"))
                    .toList();
            Cluster.get(line.cluster().admin().fenceProducers(open).all(), "fence");
            aborted.complete(null);

            line.awaitAnswers(3);
            assertThat(dirty.answers()).hasSizeGreaterThan(3);
            eventually(() -> service.metrics().contains("shapeline_answers_total{verdict=\"UNKNOWN\"} 3.0"));
        }
    }
}
