package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.plant.mqtt.MqttLink;
import dev.shapeline.testing.Mosquitto;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Brokers that speak an older protocol, have limits, or are overrun. */
@Slow
class MqttBrokersIT {
    private static final String OPEN = "allow_anonymous true";

    @TempDir
    Path folder;

    /** A line's link to one broker, under the prefix p, once it has connected. */
    private static final class Linked implements AutoCloseable {
        private final MeterRegistry meters = new SimpleMeterRegistry();
        private final Cluster cluster;
        private final LineClient client;
        private final MqttLink link;

        Linked(TestLine line, Mosquitto broker, String url) throws Exception {
            Callable<List<String>> status = broker.subscribeToText("p/status");
            cluster = new Cluster(line.cluster()
                    .settings()
                    .with(Map.of("mqtt.url", url, "mqtt.prefix", "p", "mqtt.client.id", "sorter7"), "test"));
            client = new LineClient(cluster);
            link = new MqttLink(client, Parts.meters("mqtt", meters), () -> true);
            eventually(() -> status.call().contains("online"));
        }

        int count(String name) {
            return (int) meters.get("shapeline.mqtt." + name).counter().count();
        }

        @Override
        public void close() {
            link.close();
            client.close();
            cluster.close();
        }
    }

    private static List<JsonNode> await(Callable<List<JsonNode>> heard, int count) throws Exception {
        eventually(() -> heard.call().size() >= count);
        return heard.call();
    }

    @Test
    void eachBrokerIsServedOnItsOwnTerms() throws Exception {
        try (TestLine line = Parts.line(Map.of())) {
            line.serve();
            for (boolean only311 : List.of(true, false)) {
                for (String limits : List.of("", "retain_available false\nmax_qos 0")) {
                    try (Mosquitto broker = new Mosquitto(folder, OPEN, limits).start();
                            MqttRelay relay = new MqttRelay(broker.port(), only311)) {
                        sortsThrough(line, broker, relay, limits.isEmpty());
                        assertThat(broker.log()).contains(only311 ? "as sorter7 (p2" : "as sorter7 (p5");
                    }
                }
            }
        }
    }

    private static void sortsThrough(TestLine line, Mosquitto broker, MqttRelay relay, boolean retains)
            throws Exception {
        if (retains) {
            broker.publish("p/contours", Parts.json(ELL, 1), "-r");
        }
        Callable<List<JsonNode>> heard = broker.subscribe("p/decisions");
        Callable<List<String>> status = broker.subscribeToText("p/status");
        try (Linked linked = new Linked(line, broker, relay.url())) {
            broker.publish("p/contours", Parts.json(WEDGE, 2), "-q", "0");
            eventually(
                    () -> heard.call().stream().anyMatch(one -> one.path("bin").asInt() == 7));
            assertThat(heard.call())
                    .noneMatch(one -> one.path("trigger").asText().equals("1"));
            eventually(() -> linked.link.trouble().isEmpty());
        }
        eventually(() -> status.call().contains("offline"));
    }

    @Test
    void whatTheBrokerRefusesIsTriedAgainOrCounted() throws Exception {
        try (Mosquitto broker = new Mosquitto(folder, OPEN, "max_packet_size 2000").start();
                MqttRelay relay = new MqttRelay(broker.port(), false);
                TestLine line = Parts.line(Map.of());
                Linked linked = new Linked(line, broker, relay.url())) {
            line.serve();
            Callable<List<JsonNode>> heard = broker.subscribe("p/decisions");
            relay.reason = 0x97;
            relay.refusals.set(7);
            line.ask(List.of(Parts.shape(ELL, 1)));
            await(heard, 1);
            line.ask(List.of(
                    Parts.shape(WEDGE, 2).withCapture(Capture.of(Map.of("trigger", "2", "note", "n".repeat(3_000))))));
            await(heard, 2);
            assertThat(linked.count("refused")).isZero();

            relay.reason = 0x87;
            relay.refusals.set(1);
            line.ask(List.of(Parts.shape(ELL, 3)));
            eventually(() -> linked.count("refused") == 1);
            line.ask(List.of(Parts.shape(ELL, 4)));
            assertThat(await(heard, 3))
                    .extracting(
                            one -> one.path("trigger").asText(),
                            one -> one.path("bin").asInt())
                    .containsExactly(tuple("1", 3), tuple("2", 7), tuple("4", 3));
            assertThat(linked.link.trouble().orElseThrow()).contains("refuses messages on p/decisions");
        }
    }

    @Test
    void aBurstIsTakenInAndALossShows() throws Exception {
        List<String> burst =
                IntStream.range(0, 5_000).mapToObj(i -> Parts.json(ELL, i)).toList();
        try (TestLine line = Parts.line(Map.of())) {
            new TopicSetup(line.cluster()).all();
            Callable<Long> taken =
                    () -> line.cluster().ends(line.topics().contours().name()).values().stream()
                            .mapToLong(end -> end)
                            .sum();
            try (Mosquitto broker = new Mosquitto(folder).start();
                    Linked linked = new Linked(line, broker, broker.url())) {
                broker.publish("p/contours", Parts.json(ELL, 1), "-r");
                eventually(() -> linked.count("dropped") == 1);
                assertThat(linked.link.trouble().orElseThrow()).contains("retain flag");

                broker.publishAll("p/contours", burst);
                eventually(() -> taken.call() == burst.size());
                assertThat(linked.count("dropped")).isEqualTo(1);
            }
            // With 3.1.1 the broker sends only so many at a time, and drops what its queue has no room for.
            try (Mosquitto broker = new Mosquitto(
                                    folder,
                                    OPEN,
                                    "max_inflight_messages 200",
                                    "max_queued_messages 300",
                                    "sys_interval 1")
                            .start();
                    MqttRelay relay = new MqttRelay(broker.port(), true);
                    Linked linked = new Linked(line, broker, relay.url())) {
                synchronized (relay) {
                    broker.publishAll("p/contours", burst.subList(0, 1_000));
                }
                eventually(() -> linked.count("dropped") > 0);
                assertThat(linked.link.trouble().orElseThrow()).contains("max_queued_messages");
            }
        }
    }
}
