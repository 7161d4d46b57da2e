package dev.shapeline.line.service;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.cli.Commands;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.kafka.embedded.EmbeddedBroker;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A power cut is played by stopping a broker of the test's own, and cutting the ends off its log files. */
class PowerCutIT {
    @TempDir
    Path folder;

    private static String flushSetting(TestLine line) {
        ConfigResource log = new ConfigResource(
                ConfigResource.Type.TOPIC, line.topics().gallery().name());
        return requireNonNull(Cluster.get(
                                line.cluster()
                                        .admin()
                                        .describeConfigs(List.of(log))
                                        .all(),
                                "describe")
                        .get(log))
                .get("flush.messages")
                .value();
    }

    private Path segment(Topic<?, ?> topic) {
        return folder.resolve(topic.name() + "-0").resolve("0".repeat(20) + ".log");
    }

    private void cut(Topic<?, ?> topic, long size) throws IOException {
        try (FileChannel file = FileChannel.open(segment(topic), StandardOpenOption.WRITE)) {
            file.truncate(size);
        }
        Files.deleteIfExists(folder.resolve(".kafka_cleanshutdown"));
        Files.deleteIfExists(folder.resolve("recovery-point-offset-checkpoint"));
    }

    private static List<String> ids(TestLine line) {
        return line.answers().stream().map(event -> event.answer().id()).toList();
    }

    @Test
    void theGalleryLogIsSyncedAlsoWhereAReleaseMadeIt() {
        try (TestLine line = new TestLine()) {
            assertThat(flushSetting(line)).isEqualTo("1");
            line.configure(line.topics().gallery().name(), "flush.messages", String.valueOf(Long.MAX_VALUE));
            assertThat(new TopicSetup(line.cluster()).risksGallery()).isTrue();

            line.teach(List.of(Samples.ELL));

            assertThat(flushSetting(line)).isEqualTo("1");
        }
    }

    @Test
    @Slow
    void aLostChangeStopsTheLineAndNoContourIsAnsweredTwiceOrPassedOver() throws IOException {
        int port = Ports.requireFree("test", "127.0.0.1", 0);
        Supplier<EmbeddedBroker> start = () -> new EmbeddedBroker(folder, "127.0.0.1", port, Map.of());
        EmbeddedBroker broker = start.get();
        Settings settings = TestLine.freshSettings()
                .with(Setting.BOOTSTRAP_SERVERS, broker.address(), "test")
                .with(Setting.TOPIC_PARTITIONS, 1, "test");
        try {
            Topics topics;
            long kept;
            long lost;
            long gallerySize;
            long contourSize;
            try (TestLine line = new TestLine(settings)) {
                topics = line.topics();
                kept = line.teach(List.of(Samples.ELL));
                line.serve();
                line.ask(Samples.queries("kept", 4));
                gallerySize = Files.size(segment(topics.gallery()));
                contourSize = Files.size(segment(topics.contours()));
                lost = line.teach(List.of(
                        Samples.WEDGE,
                        Samples.WEDGE.withId("w2"),
                        Samples.WEDGE.withId("w3"),
                        Samples.WEDGE.withId("w4")));
                line.ask(Samples.queries("lost", 3));
            }
            broker.close();
            cut(topics.gallery(), gallerySize);
            cut(topics.contours(), contourSize);
            broker = start.get();

            try (TestLine line = new TestLine(settings)) {
                // More than were lost, so that the log has grown past the group's offset again.
                line.send(Samples.queries("new", 5));
                Service service = line.begin(MatchSettings.of(Profile.PARTS));

                TestLine.awaitNotReady(service, "gallery rollback " + kept);
                assertThat(service.notReady().orElseThrow()).contains("lost its last changes", "revision " + lost);
                assertThatThrownBy(() -> line.teach(List.of(Samples.WEDGE))).hasMessageContaining("in doubt");
                assertThat(line.answers()).hasSize(7);

                assertThat(line.change(new Rollback(kept))).isGreaterThan(lost);

                line.ask(Samples.queries("last", 1));
                assertThat(ids(line)).hasSize(13).doesNotHaveDuplicates();
                assertThat(Commands.run(0, line.command("replay", "--diff", "--max-changed-bins", 0)))
                        .contains("0 of 10 decisions changed");
            }
        } finally {
            broker.close();
        }
    }

    @Test
    @Slow
    void aServiceThatOutlivesItsBrokerMissesAChangeThatNoPartHasMet() throws IOException {
        int port = Ports.requireFree("test", "127.0.0.1", 0);
        Supplier<EmbeddedBroker> start = () -> new EmbeddedBroker(folder, "127.0.0.1", port, Map.of());
        EmbeddedBroker broker = start.get();
        try (TestLine line = new TestLine(TestLine.freshSettings()
                .with(Setting.BOOTSTRAP_SERVERS, broker.address(), "test")
                .with(Setting.TOPIC_PARTITIONS, 1, "test"))) {
            long kept = line.teach(List.of(Samples.ELL));
            Service service = line.serve();
            long size = Files.size(segment(line.topics().gallery()));
            assertThat(service.pipeline(line.teach(List.of(Samples.WEDGE)))).isPresent();

            broker.close();
            cut(line.topics().gallery(), size);
            broker = start.get();

            TestLine.awaitNotReady(service, "gallery rollback " + kept);
            line.change(new Rollback(kept));
            TestLine.eventually(() -> service.notReady().isEmpty());
        } finally {
            broker.close();
        }
    }

    /** An offset that was set by hand, or by a start, does not say in which run of the broker it was written. */
    @Test
    void anOffsetPastTheEndGoesOnAfterTheLastContourWithAnAnswer() {
        try (TestLine line = new TestLine(TestLine.freshSettings().with(Setting.TOPIC_PARTITIONS, 1, "test"))) {
            Service first = line.serve();
            MatchEvent old = line.ask(Samples.queries("old", 4)).get(0);
            first.close();
            String contours = line.topics().contours().name();
            for (long offset : new long[] {4, 9}) {
                line.write(line.topics()
                        .matches()
                        .record(
                                new byte[1],
                                MatchEvent.of(
                                        old.answer(),
                                        Contour.of(Samples.ELL, 0),
                                        new Source(contours, 0, offset),
                                        0,
                                        old.settings())));
            }
            TestLine.eventually(
                    () -> line.cluster().members(line.topics().prefix()).isEmpty());
            Cluster.get(
                    line.cluster()
                            .admin()
                            .alterConsumerGroupOffsets(
                                    line.topics().prefix(),
                                    Map.of(new TopicPartition(contours, 0), new OffsetAndMetadata(10)))
                            .all(),
                    "move");
            line.send(Samples.queries("new", 2));

            line.serve();

            line.ask(Samples.queries("last", 1));
            assertThat(ids(line))
                    .hasSize(9)
                    .filteredOn(id -> id.startsWith("new"))
                    .hasSize(2);
        }
    }
}
