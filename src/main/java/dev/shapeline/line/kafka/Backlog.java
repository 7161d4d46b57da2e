package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How far a line's service is behind its contour topic, as the brokers see it, so also while the service is stuck. */
public final class Backlog {
    private final Cluster cluster;
    private final String group;

    /**
     * One partition of the contour topic.
     *
     * @param first the oldest offset that has not been deleted
     * @param committed where the group goes on, if the brokers know
     */
    public record Progress(
            TopicPartition partition, long first, @Nullable Long committed, long end) {}

    public Backlog(Cluster cluster, String group) {
        this.cluster = cluster;
        this.group = group;
    }

    /**
     * The contours past the group's committed offsets.
     *
     * @throws ClusterException when the brokers do not say within a few seconds
     */
    public long records() {
        return progress(Cluster.PROBE).stream()
                .mapToLong(p -> Math.max(0, p.end() - Math.max(p.first(), requireNonNullElse(p.committed(), 0L))))
                .sum();
    }

    /** Of the partitions that the topic has now. */
    public List<Progress> progress(Duration limit) {
        List<TopicPartition> partitions =
                cluster.describe(List.of(cluster.topics().contours().name()), limit).values().stream()
                        .flatMap(topic ->
                                topic.partitions().stream().map(p -> new TopicPartition(topic.name(), p.partition())))
                        .toList();
        Map<TopicPartition, OffsetAndMetadata> committed = Cluster.get(
                cluster.admin()
                        .listConsumerGroupOffsets(
                                group, new ListConsumerGroupOffsetsOptions().timeoutMs((int) limit.toMillis()))
                        .partitionsToOffsetAndMetadata(),
                "Kafka does not answer");

        Map<TopicPartition, Long> first = cluster.offsets(partitions, OffsetSpec.earliest(), limit);
        Map<TopicPartition, Long> end = cluster.offsets(partitions, OffsetSpec.latest(), limit);
        return partitions.stream()
                .map(partition -> {
                    OffsetAndMetadata done = committed.get(partition);
                    return new Progress(
                            partition,
                            requireNonNull(first.get(partition)),
                            done == null ? null : done.offset(),
                            requireNonNull(end.get(partition)));
                })
                .toList();
    }
}
