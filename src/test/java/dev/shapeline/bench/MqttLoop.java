package dev.shapeline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5Client;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;

/** In and out by an MQTT broker on loopback, with QoS 1 both ways. */
final class MqttLoop implements Loop {
    private static final Pattern TRIGGER = Pattern.compile("\"trigger\":\"(-?\\d+)\"");

    private final Mqtt5AsyncClient client;
    private final String topic;

    /** Each record without its opening brace. */
    private final List<String> records;

    private int next;

    MqttLoop(int port, String prefix, List<Shape> queries, LongConsumer answered) {
        topic = prefix + "/contours";
        records = queries.stream()
                .map(query -> ShapeJson.line(query.withCapture(Capture.NONE)).substring(1))
                .toList();
        client = Mqtt5Client.builder().serverHost("127.0.0.1").serverPort(port).buildAsync();
        client.connect().join();
        client.subscribeWith()
                .topicFilter(prefix + "/decisions")
                .qos(MqttQos.AT_LEAST_ONCE)
                .callback(decision -> TRIGGER.matcher(new String(decision.getPayloadAsBytes(), UTF_8))
                        .results()
                        .limit(1)
                        .forEach(due -> answered.accept(Long.parseLong(due.group(1)))))
                .send()
                .join();
    }

    @Override
    public int send(long due) {
        next = (next + 1) % records.size();
        byte[] payload = ("{\"attributes\":{\"trigger\":\"" + due + "\"}," + records.get(next)).getBytes(UTF_8);
        var unused = client.publishWith()
                .topic(topic)
                .qos(MqttQos.AT_LEAST_ONCE)
                .payload(payload)
                .send();
        return payload.length;
    }

    @Override
    public void close() {
        client.disconnect().join();
    }
}
