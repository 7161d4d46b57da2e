package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.plant.mqtt.MqttLink;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Installed;
import dev.shapeline.testing.Mosquitto;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class MqttIT {
    @TempDir
    Path folder;

    private static List<JsonNode> awaitMessages(Callable<List<JsonNode>> heard, int count) throws Exception {
        eventually(() -> heard.call().size() >= count);
        return heard.call();
    }

    private static void awaitTrouble(TestPlant plant, String words) {
        eventually(() -> plant.plant.troubles().getOrDefault("mqtt", "").contains(words));
    }

    @Test
    void recordsAndJunkComeInAndFlatDecisionsAndAlertsGoOut() throws Exception {
        try (Mosquitto broker = new Mosquitto(folder).start();
                TestLine line = Parts.line(
                        Map.of("mqtt.url", broker.url(), "mqtt.prefix", "hall/2", "watch.enabled", "true"))) {
            broker.publish("hall/2/contours", Parts.json(ELL, 1), "-r");
            String alertTopic = line.cluster().topics().alerts().name();
            Callable<List<JsonNode>> heard = broker.subscribe("hall/2/decisions");
            Callable<List<JsonNode>> alerts = broker.subscribe("hall/2/alerts");
            try (TestPlant plant = new TestPlant(line.cluster())) {
                eventually(() -> broker.retained("hall/2/status").equals("online"));
                broker.publish("hall/2/contours", Parts.json(WEDGE, 2));
                awaitMessages(heard, 1);
                broker.publish(
                        "hall/2/contours",
                        "{\"points\": [[0, \"a\"]], \"id\": \"bad\", \"attributes\": {\"trigger\": 3}}");
                awaitMessages(heard, 2);
                line.write(new ProducerRecord<>(line.topics().contours().name(), new byte[] {1}));

                List<JsonNode> messages = awaitMessages(heard, 3);
                assertThat(messages)
                        .extracting(
                                one -> one.path("trigger").asText(),
                                one -> one.path("verdict").asText(),
                                one -> one.path("bin").asInt(-1))
                        .containsExactly(
                                tuple("2", "MATCHED", 7), tuple("3", "INVALID", 0), tuple("null", "DEAD_LETTER", 0));
                assertThat(messages.get(1).path("reason").asText()).contains("points");
                assertThat(messages.get(0)).allMatch(JsonNode::isValueNode);
                assertThat(Http.get(plant.url() + "/health").statusCode()).isEqualTo(200);

                new TopicSetup(line.cluster()).ensure(line.topics().alerts(), 1, Map.of());
                Alert silent = new Alert(
                        "k",
                        Alert.Kind.SILENT,
                        null,
                        "left",
                        "t2",
                        Instant.EPOCH,
                        null,
                        "quiet",
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null);
                for (Alert record : List.of(silent, silent.updated(silent), silent.cleared(Instant.EPOCH))) {
                    line.write(new ProducerRecord<>(
                            alertTopic,
                            "k".getBytes(UTF_8),
                            line.writer(Codecs.ALERT, alertTopic).write(record)));
                }
                assertThat(awaitMessages(alerts, 2))
                        .extracting(one -> one.path("kind").asText() + " " + one.path("active"))
                        .containsExactly("SILENT true", "SILENT false");
            }
            assertThat(broker.retained("hall/2/status")).isEqualTo("offline");
        }
    }

    @Test
    void anAbsentOrStalledBrokerHoldsUpNothingAndGetsNoResultTwiceAsFresh() throws Exception {
        try (Mosquitto broker = new Mosquitto(folder).start();
                TestLine line = Parts.line(Map.of("mqtt.url", broker.url(), "mqtt.prefix", "p"))) {
            Callable<List<JsonNode>> heard = broker.subscribe("p/decisions");
            broker.stop();
            try (TestPlant plant = new TestPlant(line.cluster())) {
                awaitTrouble(plant, "cannot reach");
                assertThat(line.ask(List.of(Parts.shape(ELL, 1)))
                                .get(0)
                                .answer()
                                .bin())
                        .isEqualTo(3);
                HttpResponse<String> ready = Http.get(plant.url() + "/ready");
                assertThat(ready.statusCode()).isEqualTo(200);
                assertThat(ready.body()).startsWith("ready\nmqtt: cannot reach");
                assertThat(Http.get(plant.url() + "/health").statusCode()).isEqualTo(503);
                assertThat(plant.service.metrics()).contains("shapeline_link_up{link=\"mqtt\"} 0");

                broker.start();
                assertThat(awaitMessages(heard, 1).get(0).path("id").asText()).isEqualTo("t1");

                broker.signal("STOP");
                assertThat(line.ask(IntStream.range(100, 200)
                                .mapToObj(i -> Parts.shape(WEDGE, i))
                                .toList()))
                        .hasSize(100);
                awaitTrouble(plant, broker.url());
                broker.signal("CONT");
                eventually(() -> heard.call().stream()
                                .map(one -> one.path("id"))
                                .distinct()
                                .count()
                        == 101);
                assertThat(heard.call())
                        .filteredOn(one -> one.path("bin").asInt() > 0)
                        .extracting(one -> one.path("id"))
                        .doesNotHaveDuplicates();
                eventually(() -> plant.plant.troubles().isEmpty());
            }
        }
    }

    @Test
    void ofTwoInstancesOneIsConnectedAndTheOtherTakesOver() throws Exception {
        try (Mosquitto broker = new Mosquitto(folder).start();
                TestLine line = Parts.line(Map.of("mqtt.url", broker.url(), "mqtt.prefix", "p"))) {
            Callable<List<JsonNode>> heard = broker.subscribe("p/decisions");
            TestPlant first = new TestPlant(line.cluster());
            try (TestPlant second = new TestPlant(line.cluster())) {
                try (first) {
                    eventually(() -> second.plant.troubles().isEmpty()
                            && broker.retained("p/status").equals("online"));
                    broker.publish("p/contours", Parts.json(ELL, 1));
                    awaitMessages(heard, 1);
                }
                eventually(() -> broker.retained("p/status").equals("online"));
                broker.publish("p/contours", Parts.json(WEDGE, 2));

                assertThat(awaitMessages(heard, 2))
                        .extracting(one -> one.path("bin").asInt())
                        .containsExactly(3, 7);
                assertThat(line.records(line.topics().contours().name())).hasSize(2);
            }
        }
    }

    @Test
    void tlsAndThePasswordAreChecked() throws IOException {
        String key = folder.resolve("key.pem").toString();
        String certificate = folder.resolve("certificate.pem").toString();
        String passwords = folder.resolve("passwords").toString();
        Installed.ok(
                Installed.program("openssl"),
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                key,
                "-out",
                certificate);
        Installed.ok(Installed.program("mosquitto_passwd"), "-b", "-c", passwords, "line", "sesame");
        try (Mosquitto broker = new Mosquitto(
                        folder, "certfile " + certificate, "keyfile " + key, "password_file " + passwords)
                .start()) {
            Map<String, String> untrusting = Map.of(
                    "mqtt.url", "ssl://127.0.0.1:" + broker.port(), "mqtt.username", "line", "mqtt.password", "sesame");
            Map<String, String> right = new HashMap<>(untrusting);
            right.putAll(Map.of("mqtt.ssl.truststore.type", "PEM", "mqtt.ssl.truststore.location", certificate));

            assertThat(outcome(right, Map.of())).isEmpty();
            assertThat(outcome(right, Map.of("mqtt.password", "barley")))
                    .contains("NOT_AUTHORIZED")
                    .doesNotContain("barley");
            assertThat(outcome(right, Map.of("mqtt.url", "ssl://localhost:" + broker.port())))
                    .contains("localhost found");
            assertThat(outcome(untrusting, Map.of())).contains("certification path");
        }
    }

    /** The link's trouble once it has tried to connect. */
    private static String outcome(Map<String, String> settings, Map<String, String> changes) {
        try (TestLine line = new TestLine(
                        TestLine.freshSettings().with(settings, "test").with(changes, "test"));
                LineClient client = new LineClient(line.cluster());
                MqttLink link = new MqttLink(client, Parts.meters("mqtt"), () -> true)) {
            eventually(() -> !link.trouble().orElse("").matches("starting|connecting"));
            return link.trouble().orElse("");
        }
    }
}
