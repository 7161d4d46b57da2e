package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.settings.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The consumer of a {@link Feed}, on one set of topics. Use it from one thread. */
final class FeedConsumer implements AutoCloseable {

    private static final Duration LAST_COMMIT = Duration.ofSeconds(2);

    private final BoundedConsumer consumer;
    private final List<String> topics;
    private final boolean inGroup;
    private final TopicIdentity identity;
    private boolean joined;
    private boolean revoked;

    /** It reads from what {@code start} makes of the ends; or, in a group that has read before, what the group has not had. */
    FeedConsumer(
            Cluster cluster,
            List<String> topics,
            @Nullable String group,
            UnaryOperator<Map<TopicPartition, Long>> start) {
        this.topics = topics;
        inGroup = group != null;
        joined = !inGroup;
        identity = new TopicIdentity(cluster);
        Map<String, Object> config = new HashMap<>(Map.of(
                "metadata.max.age.ms",
                2_000,
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false));
        if (group != null) {
            config.putAll(Map.of(
                    "group.id",
                    group,
                    "group.protocol",
                    "classic",
                    "partition.assignment.strategy",
                    SoleReader.class.getName(),
                    "session.timeout.ms",
                    cluster.settings().under(Settings.KAFKA).getOrDefault("session.timeout.ms", "6000"),
                    "heartbeat.interval.ms",
                    500));
        }
        consumer = cluster.consumer(config);
        try {
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions());
            if (inGroup) {
                consumer.subscribe(topics, new Membership(ends));
            } else {
                consumer.assign(ends.keySet());
                start.apply(ends).forEach(consumer::seek);
            }
        } catch (KafkaException e) {
            close();
            throw new ClusterException("cannot read " + topics, e);
        }
    }

    private Set<TopicPartition> partitions() {
        return topics.stream()
                .flatMap(topic -> consumer.partitionsFor(topic).stream())
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .collect(Collectors.toSet());
    }

    /** Waits briefly for records. Unless they are wanted it gets none, but keeps its place in the group. */
    ConsumerRecords<byte[], byte[]> poll(boolean wanted) {
        ConsumerRecords<byte[], byte[]> records = consumer.pollOnly(wanted ? consumer.assignment() : Set.of());
        if (revoked) {
            throw new ClusterException("Kafka has taken this instance's partitions away");
        }
        return records;
    }

    boolean hasJoined() {
        return joined;
    }

    /** False while another member of the group does the reading. */
    boolean leads() {
        return !consumer.assignment().isEmpty();
    }

    /**
     * Follows added partitions, and says how the line's topics have been replaced, if they have.
     *
     * @throws ClusterException when the brokers do not answer
     */
    Optional<String> lookAround() {
        Optional<String> change = identity.change();
        if (!inGroup && change.isEmpty() && !consumer.assignment().containsAll(partitions())) {
            consumer.assign(partitions());
        }
        return change;
    }

    /** Tells the group that all records polled so far are dealt with. */
    void commit(boolean last) {
        if (inGroup && last) {
            consumer.commitSync(LAST_COMMIT);
        } else if (inGroup) {
            consumer.commitAsync();
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(LAST_COMMIT));
    }

    private final class Membership implements ConsumerRebalanceListener {
        private final Map<TopicPartition, Long> ends;

        Membership(Map<TopicPartition, Long> ends) {
            this.ends = ends;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> added) {
            joined = true;
            Map<TopicPartition, Long> present = consumer.endOffsets(added);
            consumer.committed(Set.copyOf(added)).forEach((partition, committed) -> {
                Long end = ends.get(partition);
                // After a power cut an offset may lie past the end, from where Kafka would go back to the oldest
                // record.
                if (end != null && (committed == null || committed.offset() > requireNonNull(present.get(partition)))) {
                    consumer.seek(partition, end);
                }
            });
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> taken) {
            revoked = true;
        }
    }
}
