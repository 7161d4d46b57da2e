package dev.shapeline.line.plant.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.message.auth.Mqtt3SimpleAuth;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import com.hivemq.client.mqtt.mqtt3.message.subscribe.suback.Mqtt3SubAckReturnCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** MQTT 3.1.1, in which a broker announces nothing but the QoS of a subscription, and refuses by closing the connection. */
final class Wire311 implements Wire {
    private static final long LAST_WORD_MS = 500;

    private final MqttBroker broker;
    private final Mqtt3AsyncClient client;
    private volatile Terms terms;

    Wire311(MqttBroker broker, Terms terms, Listener listener) {
        this.broker = broker;
        this.terms = terms;
        client = broker.client(listener::lost).useMqttVersion3().buildAsync();
        client.publishes(
                MqttGlobalPublishFilter.ALL,
                message ->
                        listener.heard(message.getTopic().toString(), message.getPayloadAsBytes(), message.isRetain()),
                Runnable::run);
    }

    /** The will has QoS 0, since it is not yet known whether the broker takes more. */
    @Override
    public CompletableFuture<?> connect(Message will) {
        return client.connectWith()
                .cleanSession(true)
                .keepAlive(MqttBroker.KEEP_ALIVE_SECONDS)
                .willPublish(packet(will, false))
                .simpleAuth(broker.login()
                        .map(login -> Mqtt3SimpleAuth.builder()
                                .username(login.getKey())
                                .password(login.getValue())
                                .build())
                        .orElse(null))
                .send();
    }

    @Override
    public CompletableFuture<?> subscribeToContours(String topic) {
        return client.subscribeWith()
                .topicFilter(topic)
                .qos(MqttQos.AT_LEAST_ONCE)
                .send()
                .thenAccept(granted -> terms = new Terms(
                        false,
                        terms.retains(),
                        !granted.getReturnCodes().contains(Mqtt3SubAckReturnCode.SUCCESS_MAXIMUM_QOS_0)));
    }

    @Override
    public CompletableFuture<?> subscribeToState(String topic) {
        return client.subscribeWith()
                .topicFilter(topic)
                .qos(MqttQos.AT_LEAST_ONCE)
                .send();
    }

    @Override
    public CompletableFuture<?> publish(Message message) {
        return client.publish(packet(message, terms.confirms()));
    }

    private Mqtt3Publish packet(Message message, boolean confirmed) {
        return Mqtt3Publish.builder()
                .topic(message.topic())
                .qos(confirmed ? MqttQos.AT_LEAST_ONCE : MqttQos.AT_MOST_ONCE)
                .retain(message.retain() && terms.retains())
                .payload(message.text().getBytes(UTF_8))
                .build();
    }

    /** A broker discards the will of a client that says goodbye. */
    @Override
    public CompletableFuture<?> leave(Message will) {
        return publish(will)
                .orTimeout(LAST_WORD_MS, TimeUnit.MILLISECONDS)
                .handle((published, fault) -> true)
                .thenCompose(either -> client.disconnect());
    }

    @Override
    public Terms terms() {
        return terms;
    }

    @Override
    public int window() {
        return Integer.MAX_VALUE;
    }
}
