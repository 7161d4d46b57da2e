package dev.shapeline.line.plant.mqtt;

import dev.shapeline.line.client.Intake;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.kafka.WatchTopics;
import dev.shapeline.line.plant.gate.Freshness;
import dev.shapeline.line.plant.gate.LinkMeters;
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
public final class MqttLink implements AutoCloseable {
    private final MqttInbox inbox;
    private final Feed feed;
    private volatile @Nullable MqttOutbox outbox;

    /** Starts, whether or not the broker is there. {@code sorting} says whether the line is ready. */
    public MqttLink(Cluster cluster, Intake intake, LinkMeters meters, BooleanSupplier sorting) {
        MqttBroker broker = new MqttBroker(cluster.settings());
        List<String> topics = new ArrayList<>(Freshness.outputs(cluster.topics()));
        if (cluster.settings().isOn(Setting.WATCH_ENABLED)) {
            topics.add(WatchTopics.of(cluster).alerts());
        }
        MqttInbox in = new MqttInbox(intake, meters);
        inbox = in;
        feed = new Feed("mqtt", cluster, topics, cluster.topics().prefix() + "-mqtt", () -> {
            MqttOutbox next = new MqttOutbox(cluster, broker, in, meters, sorting);
            outbox = next;
            return next;
        });
    }

    public Optional<String> trouble() {
        return feed.fault()
                .or(() -> Optional.ofNullable(outbox).flatMap(MqttOutbox::trouble))
                .or(inbox::trouble);
    }

    @Override
    public void close() {
        feed.close();
        inbox.close();
    }
}
