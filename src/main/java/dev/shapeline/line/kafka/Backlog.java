package dev.shapeline.line.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far a line's service is behind its contour topic, as the brokers see it, so also while the service is stuck. */
public final class Backlog {
    private static final int TIMEOUT_MS = 3_000;

    private final Cluster cluster;
    private final String group;
    private final List<TopicPartition> partitions;

    public Backlog(Cluster cluster, String group) {
        this.cluster = cluster;
        this.group = group;
        this.partitions = cluster.partitions(cluster.topics().contours());
    }

    /**
     * The contours past the group's committed offsets.
     *
     * @throws ClusterException when the brokers do not say within a few seconds
     */
    public long records() {
        Map<TopicPartition, OffsetAndMetadata> committed = Cluster.get(
                cluster.admin()
                        .listConsumerGroupOffsets(group, new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MS))
                        .partitionsToOffsetAndMetadata(),
                "Kafka does not answer");
        Map<TopicPartition, Long> first = offsets(OffsetSpec.earliest());
        long records = 0;
        for (Map.Entry<TopicPartition, Long> end : offsets(OffsetSpec.latest()).entrySet()) {
            OffsetAndMetadata done = committed.get(end.getKey());
            records +=
                    end.getValue() - Math.max(first.getOrDefault(end.getKey(), 0L), done == null ? 0 : done.offset());
        }
        return records;
    }

    private Map<TopicPartition, Long> offsets(OffsetSpec which) {
        return cluster.offsets(partitions, which, Duration.ofMillis(TIMEOUT_MS));
    }
}
