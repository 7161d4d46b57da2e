package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads partitions merged by timestamp, so that the order is the same in every run and the gallery's revisions come
 * about in turn. It holds a fetch for each open partition, and therefore opens a limited number at a time.
 */
final class TimeMerge implements AutoCloseable {
    private static final int OPEN_PARTITIONS = 32;
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Duration patience;

    private record Lane(TopicPartition partition, long end, Deque<ConsumerRecord<byte[], byte[]>> held) {}

    TimeMerge(Cluster cluster) {
        consumer = cluster.consumer();
        patience = cluster.settings().millis(Setting.CONNECT_TIMEOUT_MS).multipliedBy(3);
    }

    void read(Survey survey, Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        List<TopicPartition> all = survey.from().keySet().stream()
                .sorted(Comparator.comparingInt(TopicPartition::partition))
                .toList();
        for (int first = 0; first < all.size(); first += OPEN_PARTITIONS) {
            merge(all.subList(first, Math.min(all.size(), first + OPEN_PARTITIONS)), survey, sink);
        }
    }

    private void merge(List<TopicPartition> partitions, Survey survey, Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        Queue<Lane> lanes = new PriorityQueue<>(
                Comparator.comparingLong((Lane lane) -> lane.held().element().timestamp())
                        .thenComparingInt(lane -> lane.partition().partition()));
        consumer.assign(partitions);
        consumer.pause(partitions);
        partitions.forEach(partition ->
                consumer.seek(partition, requireNonNull(survey.from().get(partition))));
        for (TopicPartition partition : partitions) {
            Lane lane = new Lane(partition, requireNonNull(survey.to().get(partition)), new ArrayDeque<>());
            if (fill(lane)) {
                lanes.add(lane);
            }
        }
        for (Lane lane = lanes.poll(); lane != null; lane = lanes.poll()) {
            sink.accept(lane.held().remove());
            if (!lane.held().isEmpty() || fill(lane)) {
                lanes.add(lane);
            }
        }
    }

    /** Fetches for a lane that has run dry. False at its end. */
    private boolean fill(Lane lane) {
        List<TopicPartition> only = List.of(lane.partition());
        consumer.resume(only);
        long lastProgress = System.nanoTime();
        while (lane.held().isEmpty() && consumer.position(lane.partition()) < lane.end()) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            records.records(lane.partition()).stream()
                    .filter(record -> record.offset() < lane.end())
                    .forEach(lane.held()::add);
            if (!records.nextOffsets().isEmpty()) {
                lastProgress = System.nanoTime();
            } else if (System.nanoTime() - lastProgress > patience.toNanos()) {
                throw new IllegalStateException("Kafka has stopped delivering the records of " + lane.partition());
            }
        }
        consumer.pause(only);
        return !lane.held().isEmpty();
    }

    @Override
    public void close() {
        consumer.close();
    }
}
