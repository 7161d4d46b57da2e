package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * Notices that a topic of the line is no longer the one that it was: a consumer goes by names and offsets, and would
 * read on in a new topic as if nothing had happened. Safe to share between threads.
 */
public final class TopicIdentity {
    private final Cluster cluster;
    private final Map<String, TopicDescription> original;

    /** Like every method here, it throws {@link ClusterException} when the brokers do not answer. */
    public TopicIdentity(Cluster cluster) {
        this.cluster = cluster;
        this.original = cluster.describe(cluster.topics().all(), cluster.patience());
    }

    /** The topics that did not exist when this was made. */
    public List<String> missing() {
        return cluster.topics().all().stream()
                .filter(topic -> !original.containsKey(topic))
                .toList();
    }

    /** What has become of a topic since this was made, if anything. */
    public Optional<String> change() {
        Map<String, TopicDescription> now = cluster.describe(cluster.topics().all(), Cluster.PROBE);
        for (String topic : cluster.topics().all()) {
            TopicDescription is = now.get(topic);
            TopicDescription was = original.get(topic);
            if (is == null) {
                return Optional.of("the topic " + topic + " has been deleted");
            }
            if (was == null || !was.topicId().equals(is.topicId())) {
                return Optional.of("the topic " + topic + " has been deleted and made again");
            }
            if (topic.equals(cluster.topics().gallery().name())
                    && is.partitions().size() > 1) {
                return Optional.of("the topic " + topic + " has been given more partitions");
            }
        }
        return Optional.empty();
    }

    /** Whether the gallery log ends before an offset that has been read, as after an unclean change of leader. */
    public boolean hasLostGallery(long read) {
        TopicPartition log = new TopicPartition(cluster.topics().gallery().name(), 0);
        long end = requireNonNull(cluster.offsets(List.of(log), OffsetSpec.latest(), Cluster.PROBE)
                .get(log));
        return end < read;
    }
}
