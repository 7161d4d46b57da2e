package dev.shapeline.line.plant.mqtt;

import dev.shapeline.line.client.Freshness;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.support.TerminalText;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a connection to the broker, and publishes outcomes, alerts and the status on it, while this instance leads. */
final class MqttOutbox implements Feed.Reader {
    private static final Logger LOG = LoggerFactory.getLogger(MqttOutbox.class);
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(500);

    /** The feed gets its turn again after this, however long the backlog is. */
    private static final Duration TURN = Duration.ofMillis(500);

    private final MqttBroker broker;
    private final MqttInbox inbox;
    private final LinkMeters meters;
    private final BooleanSupplier sorting;
    private final Freshness freshness;
    private final Topic<String, Alert> alertTopic;
    private final Deque<Outcome> outcomes = new ArrayDeque<>();
    private final Deque<Alert> alerts = new ArrayDeque<>();
    private @Nullable MqttConnection connection;
    private @Nullable Boolean online;
    private long lastAttempt = System.nanoTime() - BETWEEN_ATTEMPTS.toNanos();
    private volatile @Nullable String trouble = "connecting";

    MqttOutbox(Cluster cluster, MqttBroker broker, MqttInbox inbox, LinkMeters meters, BooleanSupplier sorting) {
        this.broker = broker;
        this.inbox = inbox;
        this.meters = meters;
        this.sorting = sorting;
        freshness = Freshness.fromNow(cluster);
        alertTopic = cluster.topics().alerts();
    }

    /** Safe on any thread. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> record) {
        if (!record.topic().equals(alertTopic.name())) {
            freshness.admit(record, System.currentTimeMillis()).ifPresent(outcomes::add);
            return;
        }
        try {
            alerts.add(alertTopic.read(record.value()));
        } catch (UndecodableException junk) {
            LOG.warn("{}: {}", alertTopic, junk.getMessage());
        }
    }

    @Override
    public boolean flush() {
        MqttConnection open = connection();
        if (open != null) {
            announce(open);
            long start = System.nanoTime();
            while (!isEmpty() && open.lost().isEmpty() && System.nanoTime() - start < TURN.toNanos()) {
                if (outcomes.isEmpty()) {
                    publishAlert(open);
                } else {
                    publishOutcomes(open);
                }
            }
        }
        return isEmpty();
    }

    private boolean isEmpty() {
        return outcomes.isEmpty() && alerts.isEmpty();
    }

    private @Nullable MqttConnection connection() {
        if (connection != null && connection.lost().isPresent()) {
            report("lost " + broker + ": " + connection.lost().get());
            connection.close();
            connection = null;
        }
        if (connection == null && System.nanoTime() - lastAttempt >= BETWEEN_ATTEMPTS.toNanos()) {
            try {
                connection = new MqttConnection(broker, inbox::accept);
                online = null;
                trouble = null;
                LOG.info("Connected to MQTT at {}", broker);
            } catch (IOException e) {
                report("cannot reach " + broker + ": " + e.getMessage());
            }
            lastAttempt = System.nanoTime();
        }
        return connection;
    }

    private void announce(MqttConnection open) {
        boolean now = sorting.getAsBoolean();
        if (!Objects.equals(online, now)) {
            open.publish(List.of(broker.status(now)));
            online = now;
        }
    }

    private void publishOutcomes(MqttConnection open) {
        long now = System.currentTimeMillis();
        List<Outcome> batch = Stream.generate(outcomes::remove)
                .limit(Math.min(open.window(), outcomes.size()))
                .toList();
        List<Decision> decisions =
                batch.stream().map(outcome -> outcome.decision(now)).toList();
        List<MqttConnection.Delivery> results = open.publish(decisions.stream()
                .map(decision -> broker.decision(decision, now))
                .toList());
        for (int i = batch.size() - 1; i >= 0; i--) {
            switch (results.get(i)) {
                case CONFIRMED -> {
                    meters.sent(decisions.get(i));
                    trouble = null;
                }
                case REFUSED -> report(broker + " refuses messages on " + broker.topic("decisions"));
                case UNCERTAIN -> outcomes.addFirst(batch.get(i).again());
            }
        }
    }

    private void publishAlert(MqttConnection open) {
        MqttConnection.Delivery result =
                open.publish(List.of(broker.alert(alerts.element()))).get(0);
        if (result == MqttConnection.Delivery.REFUSED) {
            report(broker + " refuses messages on " + broker.topic("alerts"));
        }
        if (result != MqttConnection.Delivery.UNCERTAIN) {
            alerts.remove();
        }
    }

    private void report(String what) {
        if (!what.equals(trouble)) {
            LOG.warn("MQTT: {}", TerminalText.line(what));
        }
        trouble = what;
    }

    @Override
    public void close() {
        trouble = null;
        if (connection != null) {
            connection.close();
        }
    }
}
