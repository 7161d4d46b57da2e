package dev.shapeline.line.plant.mqtt;

import static java.util.Objects.requireNonNullElse;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.exceptions.MqttEncodeException;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5SubAckException;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAck;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection to the broker, subscribed to the contours. Once lost it stays so. */
final class MqttConnection implements AutoCloseable {
    /** A broker that takes longer to confirm anything is given up, since whatever it holds is growing stale. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** The most messages that can be with a broker when it stalls. It is also Mosquitto's own limit. */
    private static final int MOST_UNCONFIRMED = 20;

    private final Mqtt5AsyncClient client;
    private final int window;
    private volatile @Nullable String lost;

    /** How a message has fared. */
    enum Delivery {
        CONFIRMED,
        /** The broker will not take it, now or later. */
        REFUSED,
        /** It may or may not have been passed on. */
        UNCERTAIN
    }

    /**
     * Connects, within seconds. {@code contours} is called on the network's thread.
     *
     * @throws IOException naming the cause
     */
    MqttConnection(MqttBroker broker, Consumer<byte[]> contours) throws IOException {
        client = broker.client(cause -> lost = reason(cause));
        client.publishes(
                MqttGlobalPublishFilter.ALL, message -> contours.accept(message.getPayloadAsBytes()), Runnable::run);
        try {
            Mqtt5ConnAck accepted = client.connect(broker.login()).get(2 * PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            window = Math.min(MOST_UNCONFIRMED, accepted.getRestrictions().getReceiveMaximum());
            client.subscribe(broker.contours()).get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            close();
            throw new IOException(reason(e), e);
        }
    }

    /** How many messages {@link #publish} takes at once. */
    int window() {
        return window;
    }

    Optional<String> lost() {
        return Optional.ofNullable(lost);
    }

    /** Publishes messages, and waits for the broker's word on each. */
    List<Delivery> publish(List<Mqtt5Publish> messages) {
        List<CompletableFuture<Delivery>> sent = messages.stream()
                .map(message -> client.publish(message)
                        .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                        .handle((result, fault) -> delivery(
                                fault != null ? fault : result.getError().orElse(null))))
                .toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }

    private Delivery delivery(@Nullable Throwable fault) {
        if (fault == null) {
            return Delivery.CONFIRMED;
        }
        if (fault instanceof Mqtt5PubAckException || fault instanceof MqttEncodeException) {
            return Delivery.REFUSED;
        }
        lost = requireNonNullElse(lost, reason(fault));
        return Delivery.UNCERTAIN;
    }

    private static String reason(Throwable fault) {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof Mqtt5ConnAckException refusal) {
            return "it refuses the connection: " + refusal.getMqttMessage().getReasonCode();
        }
        if (root instanceof Mqtt5SubAckException) {
            return "it refuses the subscription to the contours";
        }
        return root instanceof TimeoutException
                ? "it does not answer"
                : requireNonNullElse(root.getMessage(), root.toString());
    }

    /** The broker then publishes the will. */
    @Override
    public void close() {
        client.disconnectWith()
                .reasonCode(Mqtt5DisconnectReasonCode.DISCONNECT_WITH_WILL_MESSAGE)
                .send()
                .exceptionally(goneAlready -> null)
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
    }
}
