package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.embedded.EmbeddedBroker;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.RegistryProxy;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The service while its broker or its registry is away. Each test counts inputs against answers. */
@Slow
class OutageIT {
    @TempDir
    Path folder;

    @Test
    void aBrokerRestartLosesNothing() {
        int port = Ports.requireFree("test", "127.0.0.1", 0);
        Supplier<EmbeddedBroker> start = () -> new EmbeddedBroker(folder.resolve("kafka"), "127.0.0.1", port, Map.of());
        EmbeddedBroker broker = start.get();
        try (TestLine line =
                new TestLine(TestLine.freshSettings().with(Setting.BOOTSTRAP_SERVERS, broker.address(), "test"))) {
            line.teach(List.of(ELL));
            Service service = line.serve();
            try (Load load = new Load(line)) {
                load.awaitFreshAnswer();
                broker.close();
                await().atMost(TestLine.PATIENCE).until(() -> service.notReady().isPresent());
                assertThat(service.isLive()).isTrue();
                broker = start.get();
                line.teach(List.of(WEDGE));

                assertThat(line.ask(List.of(Samples.seen(WEDGE, "new")))
                                .get(0)
                                .answer()
                                .label())
                        .isEqualTo("wedge");
                assertThat(load.finish().stream().map(MatchEvent::source).distinct())
                        .hasSameSizeAs(load.sent());
                await().atMost(TestLine.PATIENCE).until(() -> service.notReady().isEmpty());
            }
        } finally {
            broker.close();
        }
    }

    @ParameterizedTest(name = "exactly.once={0}")
    @ValueSource(booleans = {false, true})
    void aNewSchemaWaitsForARegistryThatAnswers503(boolean exactlyOnce) throws IOException {
        Settings direct = TestLine.freshSettings()
                .with(Setting.EXACTLY_ONCE, exactlyOnce, "test")
                .with(Map.of("kafka.transaction.timeout.ms", "4000"), "test");
        try (RegistryProxy proxy = new RegistryProxy(direct.text(Setting.SCHEMA_REGISTRY_URL), null, null);
                TestLine line = new TestLine(direct);
                TestLine behindProxy = new TestLine(direct.with(Setting.SCHEMA_REGISTRY_URL, proxy.url(), "test"))) {
            Service service = behindProxy.serve();
            line.teach(List.of(ELL, WEDGE));
            line.ask(Samples.queries("known", 1));
            proxy.down(true);

            try (Load load = new Load(line)) {
                load.awaitFreshAnswer();
                line.write(new ProducerRecord<>(
                        line.topics().contours().name(), inNewSchema(line, Samples.seen(ELL, "new"))));

                // Longer than a transaction may stay open.
                await().atMost(TestLine.PATIENCE)
                        .during(Duration.ofSeconds(exactlyOnce ? 6 : 1))
                        .until(() -> service.notReady().orElse("").contains("503"));
                await().until(() -> !service.metrics().contains("shapeline_lag_records 0.0"));
                proxy.down(false);
                assertThat(load.finish()).hasSameSizeAs(load.sent());
            }
            await().atMost(TestLine.PATIENCE).until(() -> service.notReady().isEmpty());
            assertThat(line.answers())
                    .filteredOn(event -> event.answer().id().equals("new"))
                    .hasSize(1);
        }
    }

    private static byte[] inNewSchema(TestLine line, Shape shape) {
        String topic = line.topics().contours().name();
        int id = line.cluster()
                .registry()
                .id(topic + "-value", Codecs.CONTOUR.text().replace("a camera", topic));
        return new EventWriter<>(Codecs.CONTOUR, id).write(Contour.of(shape, 0));
    }

    @Test
    void aForbiddenSchemaIdIsADeadLetterAndAStalledReplyIsAnOutage() throws IOException {
        Settings direct = TestLine.freshSettings();
        try (RegistryProxy proxy = new RegistryProxy(direct.text(Setting.SCHEMA_REGISTRY_URL), null, null);
                TestLine line = new TestLine(direct);
                TestLine behindProxy = new TestLine(direct.with(Setting.SCHEMA_REGISTRY_URL, proxy.url(), "test"))) {
            Service service = behindProxy.serve();
            proxy.forbidUnknown();
            line.write(new ProducerRecord<>(line.topics().contours().name(), new byte[] {0, 0, 15, 66, 64, 2}));
            TestLine.eventually(() -> !line.deadLetters().isEmpty());

            proxy.failNext(RegistryProxy.STALL);
            line.write(new ProducerRecord<>(line.topics().contours().name(), inNewSchema(line, ELL)));

            TestLine.awaitNotReady(service, "slow to give schema");
            assertThat(line.awaitAnswers(1)).hasSize(1);
            TestLine.eventually(() -> service.notReady().isEmpty());
        }
    }

    @Test
    void httpAnswersWhileTheRestoreWaitsAndSigtermEndsIt() throws IOException {
        Settings direct = TestLine.freshSettings();
        int port = Ports.requireFree("test", "127.0.0.1", 0);
        String page = "http://127.0.0.1:" + port;
        try (RegistryProxy proxy = new RegistryProxy(direct.text(Setting.SCHEMA_REGISTRY_URL), null, null);
                TestLine line = new TestLine(direct)) {
            line.teach(List.of(ELL));
            proxy.downFor("/schemas/");
            try (Program program =
                    new Program(folder, line.command("serve", "--http-port", port, "--schema-registry", proxy.url()))) {
                program.awaitMessage("(Waiting for schema)");
                assertThat(Http.get(page + "/live").statusCode()).isEqualTo(200);
                assertThat(Http.get(page + "/ready").statusCode()).isEqualTo(503);
                assertThat(Http.send("HEAD", page + "/ready", "").statusCode()).isEqualTo(503);
                assertThat(Http.get(page + "/metrics").body()).contains("shapeline_ready 0.0");
                assertThat(program.terminate().status()).isZero();
            }
        }
    }
}
