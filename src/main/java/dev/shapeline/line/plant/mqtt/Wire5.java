package dev.shapeline.line.plant.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuth;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAckRestrictions;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishBuilder;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5RetainHandling;
import java.util.concurrent.CompletableFuture;

/** MQTT 5. The client itself keeps to the packet size and the keep-alive that the broker announces. */
final class Wire5 implements Wire {
    /**
     * How many contours the broker may send ahead, so that it need not queue a burst. The client leaves the protocol's
     * own most, 65,535, unsaid, and Mosquitto then sends 20.
     */
    private static final int RECEIVE_MAXIMUM = 65_534;

    private final MqttBroker broker;
    private final Mqtt5AsyncClient client;
    private volatile Terms terms;
    private volatile int window;

    Wire5(MqttBroker broker, Terms terms, Listener listener) {
        this.broker = broker;
        this.terms = terms;
        client = broker.client(listener::lost).useMqttVersion5().buildAsync();
        client.publishes(
                MqttGlobalPublishFilter.ALL,
                message ->
                        listener.heard(message.getTopic().toString(), message.getPayloadAsBytes(), message.isRetain()),
                Runnable::run);
    }

    @Override
    public CompletableFuture<?> connect(Message will) {
        return client.connectWith()
                .cleanStart(true)
                .keepAlive(MqttBroker.KEEP_ALIVE_SECONDS)
                .willPublish(packet(will))
                .restrictions()
                .maximumPacketSize(MqttBroker.LARGEST_PACKET)
                .receiveMaximum(RECEIVE_MAXIMUM)
                // A message that is refused would take its topic's alias with it, and the next would end the
                // connection.
                .sendTopicAliasMaximum(0)
                .applyRestrictions()
                .simpleAuth(broker.login()
                        .map(login -> Mqtt5SimpleAuth.builder()
                                .username(login.getKey())
                                .password(login.getValue())
                                .build())
                        .orElse(null))
                .send()
                .thenAccept(accepted -> {
                    Mqtt5ConnAckRestrictions limits = accepted.getRestrictions();
                    window = limits.getReceiveMaximum();
                    terms = new Terms(
                            true,
                            terms.retains() && limits.isRetainAvailable(),
                            limits.getMaximumQos() != MqttQos.AT_MOST_ONCE);
                });
    }

    /** A retained contour may be of a part that has passed, even when it comes live, as from a bridge that reconnects. */
    @Override
    public CompletableFuture<?> subscribeToContours(String topic) {
        return client.subscribeWith()
                .topicFilter(topic)
                .qos(qos())
                .retainHandling(Mqtt5RetainHandling.DO_NOT_SEND)
                .retainAsPublished(true)
                .send();
    }

    @Override
    public CompletableFuture<?> subscribeToState(String topic) {
        return client.subscribeWith().topicFilter(topic).qos(qos()).send();
    }

    @Override
    public CompletableFuture<?> publish(Message message) {
        return client.publish(packet(message))
                .thenCompose(result -> result.getError()
                        .map(CompletableFuture::failedFuture)
                        .orElseGet(() -> CompletableFuture.completedFuture(result)));
    }

    private Mqtt5Publish packet(Message message) {
        Mqtt5PublishBuilder.Complete packet = Mqtt5Publish.builder()
                .topic(message.topic())
                .qos(qos())
                .retain(message.retain() && terms.retains())
                .contentType(message.json() ? "application/json" : null)
                .payload(message.text().getBytes(UTF_8));
        return (message.expirySeconds() == 0 ? packet : packet.messageExpiryInterval(message.expirySeconds())).build();
    }

    private MqttQos qos() {
        return terms.confirms() ? MqttQos.AT_LEAST_ONCE : MqttQos.AT_MOST_ONCE;
    }

    @Override
    public CompletableFuture<?> leave(Message will) {
        return client.disconnectWith()
                .reasonCode(Mqtt5DisconnectReasonCode.DISCONNECT_WITH_WILL_MESSAGE)
                .send();
    }

    @Override
    public Terms terms() {
        return terms;
    }

    @Override
    public int window() {
        return window;
    }
}
