package dev.shapeline.api;

import static dev.shapeline.api.Outlines.CHIPPED;
import static dev.shapeline.api.Outlines.ELL;
import static dev.shapeline.api.Outlines.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.kafka.embedded.Embedded;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineClientIT {
    @AutoClose
    private final TestLine running = new TestLine();

    private Line line(Duration deadline) {
        Settings settings = running.cluster().settings();
        return Line.at(settings.text(Setting.BOOTSTRAP_SERVERS), settings.text(Setting.SCHEMA_REGISTRY_URL), deadline)
                .with("topic.prefix", running.topics().prefix());
    }

    @Test
    void itTeachesSortsAndFollows() {
        running.serve();
        Line line = line(Duration.ofMinutes(2));
        List<Decision> followed = new CopyOnWriteArrayList<>();
        try (LineClient client = LineClient.connect(line)) {
            long revision = client.apply(Outlines.TEACH).revision();
            client.follow(decision -> {
                followed.add(decision);
                throw new IllegalStateException("a listener's fault costs no other decision");
            });

            Decision ell = client.sort(ELL);
            assertThat(ell.bin()).isEqualTo(3);
            assertThat(ell.answer().galleryRevision()).isEqualTo(revision);
            assertThat(client.sort(CHIPPED).bin()).isZero();
            assertThat(client.sort(ELL.withCapturedAt(Instant.now().minusSeconds(600)))
                            .isLate())
                    .isTrue();
            client.send(WEDGE);

            TestLine.eventually(() -> followed.size() == 4);
            assertThat(followed).extracting(Decision::bin).containsExactly(3, 0, 0, 4);
            assertThat(followed.get(0).key()).isEqualTo(ell.key());

            client.apply(Change.forget("ell", "wedge").then(Outlines.PHOTOS));
            assertThat(client.sort(Outlines.SCENE))
                    .extracting(decision -> decision.label().orElse("none"))
                    .containsExactly("bracket", "wedge", "none", "washer");
        }
        assertThatThrownBy(() -> LineStreams.addSorting(line, new StreamsBuilder()))
                .isInstanceOf(LineException.class)
                .hasMessageContaining("sorts the line");
    }

    @Test
    void itWaitsForTheWholePartOfAStation() {
        running.serve();
        try (LineClient client = LineClient.connect(line(Duration.ofMinutes(2)))) {
            client.apply(Outlines.STATION);
            Outline top = ELL.withCamera("top");

            assertThat(client.sort(
                                    top.withTrigger("1"),
                                    WEDGE.withCamera("side").withTrigger("1"))
                            .bin())
                    .isEqualTo(3);

            // Another program has sent a bad view from the side.
            client.send(CHIPPED.withCamera("side").withTrigger("2"));
            Decision decision = client.sort(top.withTrigger("2"));
            assertThat(decision.bin()).isZero();
            assertThat(decision.label()).isEmpty();
            assertThat(decision.answer().isOneView()).isFalse();
        }
    }

    @Test
    void aHostedTopologyStopsWhenItsGalleryIsDeleted(@TempDir Path state) {
        Line line = line(Duration.ofMinutes(2)).with("kafka.state.dir", state.toString());
        running.change(Outlines.TEACH.plan);
        try (KafkaStreams streams = hosting(line);
                LineClient client = LineClient.connect(line)) {
            assertThat(client.sort(ELL).bin()).isEqualTo(3);

            running.delete(running.topics().gallery().name());

            TestLine.eventually(() -> {
                running.write(new ProducerRecord<>(
                        line.contours().name(),
                        line.contours().serde().serializer().serialize("", ELL)));
                return streams.state().hasStartedOrFinishedShuttingDown();
            });
        }
    }

    @Test
    void aHostedTopologyDoubtsAGalleryThatIsBehindTheLastAnswers() {
        Line line = line(Duration.ofMinutes(2));
        long revision = running.change(Outlines.TEACH.plan);
        Answer answer = ShapeMatcher.of(Outlines.TEACH).match(ELL);
        MatchEvent ahead = MatchEvent.of(
                answer.event.answer(), ELL.contour, new Source(line.contours().name(), 0, 0), revision + 2, "");
        running.write(new ProducerRecord<>(
                line.matches().name(), running.topics().matches().write(ahead)));

        StreamsBuilder builder = new StreamsBuilder();
        LineStreams.addSorting(line, builder);

        assertThat(running.gallery().doubt()).isPresent();
        // Ends the guard of a topology that was never started.
        running.delete(line.matches().name());
    }

    private static KafkaStreams hosting(Line line) {
        StreamsBuilder builder = new StreamsBuilder();
        LineStreams.addSorting(line, builder);
        KafkaStreams streams =
                new KafkaStreams(builder.build(), LineStreams.config(line, line.topics.prefix() + "-host"));
        streams.start();
        return streams;
    }

    @Test
    void withoutABrokerItGivesUpAtTheDeadline(@TempDir Path folder) throws IOException {
        LineClient client;
        try (Embedded servers = new Embedded(folder, "127.0.0.1", 0, 0)) {
            // It would wait for the broker for hours.
            client = LineClient.connect(
                    Line.at(servers.bootstrapServers(), servers.registryUrl(), Duration.ofMillis(200))
                            .with("connect.timeout.ms", "3600000")
                            .with("kafka.default.api.timeout.ms", "3600000"));
        }
        try {
            assertTimeoutPreemptively(TestLine.PATIENCE, () -> {
                assertThatThrownBy(() -> client.sort(Outlines.SCENE)).hasMessageContaining("turn the part away");
                assertThatThrownBy(() -> client.sort(ELL)).hasMessageContaining("turn the part away");
            });
        } finally {
            client.close();
        }
    }

    @Test
    void withoutAServiceItGivesUpAtTheDeadline() {
        LineClient client = LineClient.connect(line(Duration.ofMillis(200)));
        try (client) {
            assertThatThrownBy(() -> client.sort(Outlines.film()[0])).hasMessageContaining("send and follow");
            assertThatThrownBy(() -> client.sort(ELL))
                    .isInstanceOf(LineException.class)
                    .hasMessageContaining("turn the part away");
        }
        assertThatIllegalStateException().isThrownBy(() -> client.send(ELL));
    }
}
