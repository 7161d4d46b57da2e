package dev.shapeline.line.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.shapeline.cli.Commands;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.RegistryProxy;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the service does with its surroundings at the start. */
class StartIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "gallery, 3, retention.ms, -1, has 3 partitions",
        "gallery, 1, retention.ms, 604800000, 'has retention.ms=604800000, and needs -1'",
        "gallery, 1, cleanup.policy, compact, has cleanup.policy=compact",
        "matches, 1, max.message.bytes, 1000000, has max.message.bytes=1000000"
    })
    void aWrongTopicSettingIsNamed(String topic, int partitions, String name, String value, String message)
            throws ExecutionException, InterruptedException {
        try (Cluster cluster = new Cluster(TestLine.freshSettings())) {
            String full = cluster.topics().prefix() + "-" + topic;
            cluster.admin()
                    .createTopics(List.of(new NewTopic(full, partitions, (short) 1).configs(Map.of(name, value))))
                    .all()
                    .get();
            assertThatThrownBy(() -> new TopicSetup(cluster).all()).hasMessageContainingAll(full, message);
        }
    }

    @Test
    void duringTheLastWarmUpItAnswersAndIsReadyFromItsFirstContour() {
        try (TestLine line = new TestLine();
                Service service =
                        new Service(line.cluster().settings(), MatchSettings.of(Profile.PARTS), Observer.NONE)) {
            line.teach(List.of(Samples.ELL));
            service.start(line.cluster(), () -> {
                TestLine.awaitNotReady(service, "warming up");
                assertThat(line.ask(Samples.queries("q", 1))).hasSize(1);
                TestLine.eventually(() -> service.notReady().isEmpty());
            });
        }
    }

    @Test
    void aServiceThatEndsDuringTheLastWarmUpHasNotStarted() {
        try (TestLine line = new TestLine();
                Service service =
                        new Service(line.cluster().settings(), MatchSettings.of(Profile.PARTS), Observer.NONE)) {
            assertThatThrownBy(() -> service.start(line.cluster(), service::close))
                    .hasMessage("stopped while starting");
        }
    }

    @Test
    void anInstanceTakesNoPartitionsBeforeItsGalleryIsIndexed() {
        CompletableFuture<Void> indexing = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        Observer slow = new Observer() {
            @Override
            public void galleryChanged(Pipeline pipeline) {
                indexing.complete(null);
                release.join();
            }
        };
        try (TestLine line = new TestLine();
                Service service = new Service(line.cluster().settings(), MatchSettings.of(Profile.PARTS), slow)) {
            line.teach(List.of(Samples.ELL));
            CompletableFuture<Void> started =
                    CompletableFuture.runAsync(() -> service.start(line.cluster()), task -> new Thread(task).start());
            assertThat(indexing).succeedsWithin(TestLine.PATIENCE);
            await().during(Duration.ofSeconds(2))
                    .atMost(TestLine.PATIENCE)
                    .until(() -> line.cluster().members(line.topics().prefix()).isEmpty());
            assertThat(service.notReady()).contains("restoring the gallery");
            release.complete(null);
            assertThat(started).succeedsWithin(TestLine.PATIENCE);
        }
    }

    @Test
    void theGroupProtocolThatPassesOverTheGuardsHasToBeAllowed() {
        Settings streams = TestLine.freshSettings().with(Map.of("kafka.group.protocol", "STREAMS"), "test");
        try (TestLine refused = new TestLine(streams);
                TestLine allowed = new TestLine(streams.with(Setting.ALLOW_UNGUARDED, true, "test"))) {
            for (String command : List.of("serve", "watch")) {
                assertThat(Commands.run(1, refused.command(command)))
                        .contains("kafka.group.protocol=streams", "allow.unguarded=true");
            }

            allowed.serve();

            assertThat(allowed.ask(List.of(Samples.ELL))).hasSize(1);
        }
    }

    @Test
    void aSilentBrokerIsNamedInOneLine() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            Program.Result result = Program.run(
                    folder,
                    List.of(
                            "serve",
                            "--http-port=0",
                            "--bootstrap-servers=" + address,
                            "--schema-registry=http://" + address,
                            "--set=connect.timeout.ms=500"));
            assertThat(result.status()).isOne();
            assertThat(result.err())
                    .contains("cannot reach Kafka at " + address)
                    .hasLineCount(1);
        }
    }

    @Test
    void aRegistryThatIsDownIsNamedInOneLine() throws IOException {
        try (TestLine line = new TestLine();
                RegistryProxy proxy =
                        new RegistryProxy(line.cluster().settings().text(Setting.SCHEMA_REGISTRY_URL), null, null)) {
            proxy.down(true);
            Program.Result result =
                    Program.run(folder, line.command("serve", "--http-port=0", "--schema-registry", proxy.url()));
            assertThat(result.status()).isOne();
            assertThat(result.err()).contains(proxy.url(), "503").hasLineCount(1);
        }
    }

    @Test
    void settingsReachTheMatcherAndAFatalErrorEndsTheProcess() throws IOException {
        Path config = Files.writeString(
                folder.resolve("line.properties"), "match.profile=organic\nmatch.top=5\nmatch.descriptor-only=true\n");
        try (TestLine line = new TestLine();
                Program program = new Program(
                        folder,
                        Map.of("SHAPELINE_CONFIG", config.toString(), "SHAPELINE_MATCH_TOP", "7"),
                        line.command(
                                "serve", "--http-port=0", "--profile=paper", "--set=kafka.max.request.size=3000"))) {
            String page = program.awaitReady();
            assertThat(line.ask(List.of(Samples.ELL)).get(0).settings())
                    .contains("profile=paper", "top=7", "descriptor-only=true");
            assertThat(page).startsWith("http://127.0.0.1:");
            assertThat(Http.get(page + "/ready").statusCode()).isEqualTo(200);
            assertThat(Http.get(page + "/topology").body()).contains("Processor: describe");
            assertThat(Http.get(page + "/metrics").body()).contains("shapeline_stage_seconds_count{stage=\"match\"} 1");
            assertThat(Http.send("POST", page + "/ready", "").statusCode()).isBetween(404, 405);

            // The producer has been set too small for this record's dead letter.
            line.write(new ProducerRecord<>(line.topics().contours().name(), new byte[5_000]));
            Program.Result result = program.end();
            assertThat(result.status()).isOne();
            assertThat(result.err()).contains("shapeline: the service has stopped: ", "max.request.size");
        }
    }
}
