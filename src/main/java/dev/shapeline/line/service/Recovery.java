package dev.shapeline.line.service;

import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicIdentity;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.sorting.LineMetrics;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Says when a line that has stopped deciding can go on. Use it from one thread. */
final class Recovery {

    private final Cluster cluster;
    private final LineMetrics metrics;
    private final long since = System.nanoTime();
    private @Nullable TopicIdentity topics;

    Recovery(Cluster cluster, LineMetrics metrics) {
        this.cluster = cluster;
        this.metrics = metrics;
    }

    /** What is still in the way, if anything. */
    Optional<String> obstacle() {
        try {
            metrics.lag(new Backlog(cluster, StreamsSettings.group(cluster.settings())).records());
            if (topics == null || topics.change().isPresent()) {
                topics = null;
                List<String> missing = new TopicIdentity(cluster).missing();
                String gallery = cluster.topics().gallery().name();
                // An empty gallery in its place would turn every part away.
                if (missing.contains(gallery)) {
                    return Optional.of(
                            "the topic " + gallery + " has been deleted: teach again with 'shapeline gallery add'");
                }
                if (!missing.isEmpty()
                        && System.nanoTime() - since
                                < cluster.settings()
                                        .millis(Setting.TOPIC_GRACE_MS)
                                        .toNanos()) {
                    return Optional.of("the topic " + missing.get(0) + " has been deleted");
                }
                new TopicSetup(cluster).all();
                topics = new TopicIdentity(cluster);
            }
            return GalleryClient.of(cluster).doubt();
        } catch (ClusterException | RegistryException | KafkaException e) {
            topics = null;
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
