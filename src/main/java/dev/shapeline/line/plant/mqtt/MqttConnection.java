package dev.shapeline.line.plant.mqtt;

import static java.util.Objects.requireNonNullElse;

import com.hivemq.client.mqtt.exceptions.MqttEncodeException;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3ConnAckException;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3SubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5SubAckException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection to the broker, subscribed to the contours. Once lost it stays so. */
final class MqttConnection implements AutoCloseable {
    /** A broker that takes longer to confirm anything is given up, since whatever it holds is growing stale. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** The most messages that can be with a broker when it stalls. It is also Mosquitto's own limit. */
    private static final int MOST_UNCONFIRMED = 20;

    private final MqttBroker broker;
    private final Wire wire;
    private volatile @Nullable String lost;

    /** How a message has fared. */
    enum Delivery {
        CONFIRMED,
        /** The broker has no room for it now. */
        BUSY,
        /** It is above the packet size that the broker has announced. */
        TOO_LARGE,
        /** The broker has refused it for a reason that it does not name, and which may pass. */
        FAILED,
        /** The broker will not take it, now or later. */
        REFUSED,
        /** It may or may not have been passed on. */
        UNCERTAIN
    }

    /**
     * Connects, within seconds. With {@code drops} it also asks what the broker drops.
     *
     * @throws IOException naming the cause
     */
    MqttConnection(MqttBroker broker, Wire.Terms terms, MqttInbox inbox, @Nullable BrokerDrops drops)
            throws IOException {
        this.broker = broker;
        String contours = broker.topic("contours");
        Wire.Listener listener = new Wire.Listener() {
            @Override
            public void heard(String topic, byte[] payload, boolean stored) {
                if (!topic.equals(contours)) {
                    Optional.ofNullable(drops).ifPresent(count -> count.heard(payload, stored));
                } else if (!stored) {
                    inbox.accept(payload);
                    Optional.ofNullable(drops).ifPresent(BrokerDrops::contourCame);
                } else if (terms.five() && payload.length > 0) {
                    // In 3.1.1 it is the one that any subscriber is given, and an empty one only clears the topic.
                    inbox.lose("they are published with the retain flag, and so may be of parts that have passed");
                }
            }

            @Override
            public void lost(Throwable cause) {
                lost = reason(cause);
            }
        };
        wire = terms.five() ? new Wire5(broker, terms, listener) : new Wire311(broker, terms, listener);
        try {
            wire.connect(broker.status(false)).get(2 * PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            wire.subscribeToContours(contours).get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            close();
            throw new IOException(reason(e), e);
        }
        if (drops != null) {
            // Few brokers have it, and none must.
            var unused = wire.subscribeToState(BrokerDrops.TOPIC);
        }
    }

    Wire.Terms terms() {
        return wire.terms();
    }

    /** How many messages {@link #publish} takes at once. */
    int window() {
        return Math.min(MOST_UNCONFIRMED, wire.window());
    }

    Optional<String> lost() {
        return Optional.ofNullable(lost);
    }

    /** Publishes messages, and waits for the broker's word on each. */
    List<Delivery> publish(List<Message> messages) {
        List<CompletableFuture<Delivery>> sent = messages.stream()
                .map(message -> wire.publish(message)
                        .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                        .handle((result, fault) -> fault == null ? Delivery.CONFIRMED : delivery(fault)))
                .toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }

    private Delivery delivery(Throwable fault) {
        Optional<Mqtt5PubAckException> refusal = among(fault, Mqtt5PubAckException.class);
        if (refusal.isPresent()) {
            return switch (refusal.get().getMqttMessage().getReasonCode()) {
                case QUOTA_EXCEEDED -> Delivery.BUSY;
                case NOT_AUTHORIZED, TOPIC_NAME_INVALID, PAYLOAD_FORMAT_INVALID -> Delivery.REFUSED;
                default -> Delivery.FAILED;
            };
        }
        if (among(fault, MqttEncodeException.class).isPresent()) {
            return Delivery.TOO_LARGE;
        }
        lost = requireNonNullElse(lost, reason(fault));
        return Delivery.UNCERTAIN;
    }

    /** The fault, or the first of its causes, that is of a kind. */
    static <T> Optional<T> among(Throwable fault, Class<T> kind) {
        return causes(fault).filter(kind::isInstance).map(kind::cast).findFirst();
    }

    private static Stream<Throwable> causes(Throwable fault) {
        return Stream.iterate(fault, Objects::nonNull, Throwable::getCause);
    }

    private static String reason(Throwable fault) {
        Throwable root = causes(fault).reduce(fault, (outer, inner) -> inner);
        if (root instanceof Mqtt5ConnAckException refusal) {
            return "it refuses the connection: " + refusal.getMqttMessage().getReasonCode();
        }
        if (root instanceof Mqtt3ConnAckException refusal) {
            return "it refuses the connection: " + refusal.getMqttMessage().getReturnCode();
        }
        if (root instanceof Mqtt5SubAckException || root instanceof Mqtt3SubAckException) {
            return "it refuses the subscription to the contours";
        }
        return root instanceof TimeoutException
                ? "it does not answer"
                : requireNonNullElse(root.getMessage(), root.toString());
    }

    /** The status then is offline. */
    @Override
    public void close() {
        wire.leave(broker.status(false))
                .handle((left, goneAlready) -> true)
                .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                .join();
    }
}
