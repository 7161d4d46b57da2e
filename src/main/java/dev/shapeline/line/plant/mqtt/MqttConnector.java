package dev.shapeline.line.plant.mqtt;

import static dev.shapeline.line.plant.mqtt.MqttConnection.among;

import com.hivemq.client.mqtt.exceptions.ConnectionClosedException;
import com.hivemq.client.mqtt.exceptions.MqttDecodeException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Connects on the best terms that the broker takes, and ever more rarely while that fails. Use it from one thread. */
final class MqttConnector {
    /** A connection that ends sooner has failed, as when two clients share an id and throw each other out. */
    private static final Duration SETTLED = Duration.ofSeconds(10);

    private final MqttBroker broker;
    private final MqttInbox inbox;

    /** Contours are lost while there is no connection, so the pause stays short. */
    private final Backoff backoff = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(8));

    /** A broker that has spoken MQTT 5 is not taken for an older one because it drops a connection. */
    private boolean spokeFive;

    private boolean asksForDrops = true;
    private @Nullable BrokerDrops drops;
    private long connectedAt;

    MqttConnector(MqttBroker broker, MqttInbox inbox) {
        this.broker = broker;
        this.inbox = inbox;
    }

    /** Empty while it is too soon to try again. */
    Optional<MqttConnection> connect() throws IOException {
        if (!backoff.isOver()) {
            return Optional.empty();
        }
        Wire.Terms terms = broker.bestTerms();
        while (true) {
            try {
                drops = asksForDrops ? new BrokerDrops(inbox::loseAtBroker, System::nanoTime) : null;
                MqttConnection connection = new MqttConnection(broker, terms, inbox, drops);
                spokeFive = terms.five();
                connectedAt = System.nanoTime();
                return Optional.of(connection);
            } catch (IOException e) {
                Optional<Wire.Terms> next = lesser(terms, e);
                if (next.isEmpty()) {
                    backoff.begin();
                    throw e;
                }
                terms = next.get();
            }
        }
    }

    /** What to offer a broker that has turned these terms down. */
    private Optional<Wire.Terms> lesser(Wire.Terms terms, IOException fault) {
        Optional<Wire.Terms> older = Optional.of(new Wire.Terms(false, terms.retains(), true))
                .filter(any -> terms.five() && broker.maySpeak311());
        Optional<Wire.Terms> unretained = Optional.of(new Wire.Terms(terms.five(), false, terms.confirms()))
                .filter(any -> terms.retains());
        Optional<Mqtt5ConnAckException> refusal = among(fault, Mqtt5ConnAckException.class);
        if (refusal.isPresent() && terms.five()) {
            return switch (refusal.get().getMqttMessage().getReasonCode()) {
                case UNSUPPORTED_PROTOCOL_VERSION -> older;
                case RETAIN_NOT_SUPPORTED -> unretained;
                case QOS_NOT_SUPPORTED ->
                    Optional.of(new Wire.Terms(true, terms.retains(), false)).filter(any -> terms.confirms());
                default -> Optional.empty();
            };
        }
        boolean wordless = among(fault, ConnectionClosedException.class).isPresent()
                || among(fault, MqttDecodeException.class).isPresent();
        if (!wordless) {
            return Optional.empty();
        }
        return terms.five() ? older.filter(any -> !spokeFive) : unretained;
    }

    /** Notes that the last connection has ended. */
    void lost() {
        boolean settled = System.nanoTime() - connectedAt >= SETTLED.toNanos();
        // Some brokers throw out a client that asks for a topic without the right.
        asksForDrops = settled || drops == null || drops.isReported();
        if (settled) {
            backoff.reset();
        } else {
            backoff.begin();
        }
    }
}
