package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads bounded ranges of one topic's committed records, in no consumer group. Use it from one thread. */
public final class TopicReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final String topic;
    private final List<TopicPartition> partitions;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Duration patience;

    /** Throws {@link ClusterException} when there is no such topic. */
    public TopicReader(Cluster cluster, String topic) {
        this.topic = topic;
        this.partitions = cluster.partitions(topic);
        this.consumer = cluster.consumer();
        this.patience = cluster.patience();
    }

    /** The first offset of each partition that has not expired. */
    public Map<TopicPartition, Long> beginning() {
        return consumer.beginningOffsets(partitions);
    }

    /** The offset after the last committed record of each partition. */
    public Map<TopicPartition, Long> end() {
        return consumer.endOffsets(partitions);
    }

    /** The first offset of each partition whose record is no older than a time, or its end if there is none. */
    public Map<TopicPartition, Long> at(Instant time) {
        Map<TopicPartition, Long> offsets = new HashMap<>(end());
        Map<TopicPartition, Long> times = new HashMap<>();
        partitions.forEach(partition -> times.put(partition, Math.max(0, time.toEpochMilli())));
        consumer.offsetsForTimes(times).forEach((partition, found) -> {
            if (found != null) {
                offsets.merge(partition, found.offset(), Math::min);
            }
        });
        return offsets;
    }

    /** Reads everything that is there now. */
    public void readAll(Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        read(beginning(), end(), sink);
    }

    /**
     * Hands over the records from {@code from} up to but not including {@code to}, each partition's in order. Expired
     * offsets, transaction markers and aborted records are passed over. {@code to} must not lie past {@link #end}.
     *
     * @throws ClusterException when the broker stops delivering
     */
    public void read(
            Map<TopicPartition, Long> from,
            Map<TopicPartition, Long> to,
            Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        Map<TopicPartition, Long> open = new HashMap<>(to);
        open.entrySet().removeIf(end -> from.getOrDefault(end.getKey(), Long.MAX_VALUE) >= end.getValue());
        consumer.assign(open.keySet());
        consumer.resume(open.keySet());
        open.keySet().forEach(partition -> consumer.seek(partition, requireNonNull(from.get(partition))));
        long lastProgress = System.nanoTime();
        while (!open.isEmpty()) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            for (TopicPartition partition : List.copyOf(open.keySet())) {
                long end = requireNonNull(open.get(partition));
                records.records(partition).stream()
                        .filter(record -> record.offset() < end)
                        .forEach(sink);
                if (consumer.position(partition) >= end) {
                    open.remove(partition);
                    consumer.pause(List.of(partition));
                }
            }
            if (!records.nextOffsets().isEmpty()) {
                lastProgress = System.nanoTime();
            } else if (System.nanoTime() - lastProgress > patience.toNanos()) {
                throw new ClusterException("Kafka has stopped delivering the records of " + topic);
            }
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
