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
import dev.shapeline.line.plant.mqtt.MqttConnection.Delivery;
import dev.shapeline.support.TerminalText;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a connection to the broker, and publishes outcomes, alerts and the status on it, while this instance leads. */
final class MqttOutbox implements Feed.Reader {
    private static final Logger LOG = LoggerFactory.getLogger(MqttOutbox.class);

    /** The feed gets its turn again after this, however long the backlog is. */
    private static final Duration TURN = Duration.ofMillis(500);

    /** Where the broker retains nothing, a subscriber learns the status within this. */
    private static final Duration BETWEEN_STATUSES = Duration.ofSeconds(5);

    /** After this many failures a message may itself be their cause: it goes alone, and a decision goes bare. */
    private static final int SUSPECT = 2;

    /** After this many it is given up, or it would hold up all others for ever. */
    private static final int HOPELESS = 6;

    private final MqttBroker broker;
    private final MqttConnector connector;
    private final LinkMeters meters;
    private final Losses refused;
    private final BooleanSupplier sorting;
    private final Freshness freshness;
    private final Topic<String, Alert> alertTopic;

    /** They hold one poll of the feed at most, which is bounded in bytes. */
    private final Deque<Pending<Outcome>> outcomes = new ArrayDeque<>();

    private final Deque<Pending<Alert>> alerts = new ArrayDeque<>();
    private final Backoff pause = new Backoff(Duration.ofMillis(50), Duration.ofSeconds(1));
    private @Nullable MqttConnection connection;
    private @Nullable Boolean online;
    private long lastStatus;
    private volatile @Nullable String trouble = "connecting";

    /** @param putOff whether the broker has turned it down for now, so that none may overtake it */
    private record Pending<T>(T what, int failures, boolean putOff) {
        Pending(T what) {
            this(what, 0, false);
        }

        boolean goesAlone() {
            return putOff || failures >= SUSPECT;
        }
    }

    MqttOutbox(
            Cluster cluster,
            MqttBroker broker,
            MqttConnector connector,
            LinkMeters meters,
            Losses refused,
            BooleanSupplier sorting) {
        this.broker = broker;
        this.connector = connector;
        this.refused = refused;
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
            freshness
                    .admit(record, System.currentTimeMillis())
                    .map(Pending::new)
                    .ifPresent(outcomes::add);
            return;
        }
        try {
            Optional.of(alertTopic.read(record.value()))
                    .filter(Alert::changesState)
                    .map(Pending::new)
                    .ifPresent(alerts::add);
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
            while (!isEmpty()
                    && open.lost().isEmpty()
                    && pause.isOver()
                    && System.nanoTime() - start < TURN.toNanos()) {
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
            connector.lost();
        }
        if (connection == null) {
            try {
                connection = connector.connect().orElse(null);
            } catch (IOException e) {
                report("cannot reach " + broker + ": " + e.getMessage());
            }
            if (connection != null) {
                online = null;
                trouble = null;
                LOG.info("Connected to {} by {}", broker, connection.terms());
            }
        }
        return connection;
    }

    private void announce(MqttConnection open) {
        boolean now = sorting.getAsBoolean();
        boolean due = !open.terms().retains() && System.nanoTime() - lastStatus >= BETWEEN_STATUSES.toNanos();
        if ((due || !Objects.equals(online, now)) && pause.isOver()) {
            Delivery result = open.publish(List.of(broker.status(now))).get(0);
            online = result == Delivery.BUSY ? null : now;
            lastStatus = System.nanoTime();
        }
    }

    private void publishOutcomes(MqttConnection open) {
        long now = System.currentTimeMillis();
        List<Pending<Outcome>> batch = Stream.generate(outcomes::remove)
                .limit(outcomes.element().goesAlone() ? 1 : Math.min(open.window(), outcomes.size()))
                .toList();
        List<Decision> decisions =
                batch.stream().map(pending -> pending.what().decision(now)).toList();
        List<Delivery> results = open.publish(IntStream.range(0, batch.size())
                .mapToObj(i -> batch.get(i).failures() >= SUSPECT
                        ? broker.bareDecision(decisions.get(i), now)
                        : broker.decision(decisions.get(i), now))
                .toList());
        for (int i = batch.size() - 1; i >= 0; i--) {
            if (results.get(i) == Delivery.CONFIRMED) {
                meters.sent(decisions.get(i));
            }
            retry(batch.get(i), results.get(i), Outcome::again, "decisions").ifPresent(outcomes::addFirst);
        }
        pace(results);
    }

    private void publishAlert(MqttConnection open) {
        Pending<Alert> alert = alerts.remove();
        List<Delivery> results = open.publish(List.of(broker.alert(alert.what())));
        retry(alert, results.get(0), same -> same, "alerts").ifPresent(alerts::addFirst);
        pace(results);
    }

    /** What is left to do for a message. {@code again} marks one that may have gone out. */
    private <T> Optional<Pending<T>> retry(Pending<T> pending, Delivery result, UnaryOperator<T> again, String topic) {
        int failures = pending.failures();
        Pending<T> next = switch (result) {
            case CONFIRMED, REFUSED -> null;
            case BUSY -> new Pending<>(pending.what(), failures, true);
            case FAILED -> new Pending<>(pending.what(), failures + 1, true);
            case TOO_LARGE -> failures >= SUSPECT ? null : new Pending<>(pending.what(), SUSPECT, false);
            case UNCERTAIN -> new Pending<>(again.apply(pending.what()), failures + 1, false);
        };
        if (next != null && next.failures() < HOPELESS) {
            return Optional.of(next);
        }
        if (result != Delivery.CONFIRMED) {
            String size = result == Delivery.TOO_LARGE ? ", as too large" : "";
            refused.add(1, broker + " refuses messages on " + broker.topic(topic) + size);
        }
        return Optional.empty();
    }

    private void pace(List<Delivery> results) {
        if (results.contains(Delivery.BUSY) || results.contains(Delivery.FAILED)) {
            report(broker + " takes no messages for now");
            pause.begin();
        } else if (!results.contains(Delivery.UNCERTAIN)) {
            trouble = null;
            pause.reset();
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
