package dev.shapeline.line.plant.mqtt;

import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The line's one link to an MQTT broker. Of several instances only one connects, or each contour would come in, and each
 * decision go out, several times.
 */
public final class MqttLink implements Link {
    private final MqttInbox inbox;
    private final Losses refused;
    private final Feed feed;
    private volatile @Nullable MqttOutbox outbox;

    /** Starts, whether or not the broker is there. {@code sorting} says whether the line is ready. */
    public MqttLink(LineClient line, LinkMeters meters, BooleanSupplier sorting) {
        Cluster cluster = line.cluster();
        MqttBroker broker = new MqttBroker(cluster.settings());
        List<String> topics = new ArrayList<>(cluster.topics().outcomes());
        if (cluster.settings().isOn(Setting.WATCH_ENABLED)) {
            topics.add(cluster.topics().alerts().name());
        }
        MqttInbox in = new MqttInbox(line.sender(), meters);
        inbox = in;
        Losses refusals = new Losses(meters.counter("refused", "Decisions and alerts that the broker would not take"));
        refused = refusals;
        MqttConnector connector = new MqttConnector(broker, in);
        feed = new Feed("mqtt", cluster, topics, cluster.topics().prefix() + "-mqtt", () -> {
            MqttOutbox next = new MqttOutbox(cluster, broker, connector, meters, refusals, sorting);
            outbox = next;
            return next;
        });
    }

    @Override
    public Optional<String> trouble() {
        return feed.fault()
                .or(() -> Optional.ofNullable(outbox).flatMap(MqttOutbox::trouble))
                .or(refused::trouble)
                .or(inbox::trouble);
    }

    @Override
    public void close() {
        feed.close();
        inbox.close();
    }
}
