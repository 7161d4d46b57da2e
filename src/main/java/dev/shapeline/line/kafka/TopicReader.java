package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** Reads bounded ranges of the committed records of a topic, or of a few together, in no consumer group. Use it from one thread. */
public final class TopicReader implements AutoCloseable {
    /** Reading by time holds a fetch for each partition, and therefore opens only so many at once. */
    private static final int MERGED_PARTITIONS = 32;

    private final String topic;
    private final List<TopicPartition> partitions;
    private final BoundedConsumer consumer;
    private final Duration patience;

    /** Throws {@link ClusterException} when there is no such topic. */
    public TopicReader(Cluster cluster, Topic<?, ?> topic) {
        this(cluster, topic.name());
    }

    public TopicReader(Cluster cluster, String topic) {
        this(cluster, List.of(topic), Map.of());
    }

    /** One for look-ups, which unpacks so many records at a time and not all that a fetch has brought. */
    public static TopicReader inSteps(Cluster cluster, String topic, int records) {
        return new TopicReader(
                cluster, List.of(topic), Map.of("max.poll.records", records, "max.partition.fetch.bytes", 128 << 10));
    }

    /** Of the topics that {@link Topics#isPart} chooses from. A line that this version has not yet served has only one. */
    public static TopicReader ofParts(Cluster cluster) {
        List<String> topics = new ArrayList<>(List.of(cluster.topics().matches().name()));
        if (cluster.topicNames().contains(cluster.topics().parts().name())) {
            topics.add(cluster.topics().parts().name());
        }
        return new TopicReader(cluster, topics, Map.of());
    }

    private TopicReader(Cluster cluster, List<String> topics, Map<String, Object> config) {
        this.topic = String.join(" and ", topics);
        this.partitions =
                topics.stream().flatMap(one -> cluster.partitions(one).stream()).toList();
        this.consumer = cluster.consumer(config);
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
        drain(open(from, to), sink, () -> false);
    }

    /** The same, merged by timestamp, so that the order is the same in every run. */
    public void readByTime(
            Map<TopicPartition, Long> from,
            Map<TopicPartition, Long> to,
            Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        Map<TopicPartition, Long> ends = open(from, to);
        Queue<TopicPartition> unread = new PriorityQueue<>(
                Comparator.comparingInt(TopicPartition::partition).thenComparing(TopicPartition::topic));
        unread.addAll(ends.keySet());
        Queue<Deque<ConsumerRecord<byte[], byte[]>>> lanes =
                new PriorityQueue<>(Comparator.comparingLong((Deque<ConsumerRecord<byte[], byte[]>> lane) ->
                                lane.element().timestamp())
                        .thenComparingInt(lane -> lane.element().partition())
                        .thenComparing(lane -> lane.element().topic()));
        Consumer<TopicPartition> fetch = partition -> {
            Deque<ConsumerRecord<byte[], byte[]>> lane = new ArrayDeque<>();
            drain(Map.of(partition, requireNonNull(ends.get(partition))), lane::add, () -> !lane.isEmpty());
            if (!lane.isEmpty()) {
                lanes.add(lane);
            }
        };
        while (!unread.isEmpty()) {
            Stream.generate(unread::remove)
                    .limit(Math.min(MERGED_PARTITIONS, unread.size()))
                    .forEach(fetch);
            for (var lane = lanes.poll(); lane != null; lane = lanes.poll()) {
                ConsumerRecord<byte[], byte[]> record = lane.remove();
                sink.accept(record);
                if (lane.isEmpty()) {
                    fetch.accept(new TopicPartition(record.topic(), record.partition()));
                } else {
                    lanes.add(lane);
                }
            }
        }
    }

    /**
     * Reads back from the end, {@code span} offsets of each partition at first and {@code growth} times as many at each
     * further step. After each it asks whether that is enough. Returns whether it has come to the beginning.
     */
    public boolean readBack(
            long span, int growth, Consumer<ConsumerRecord<byte[], byte[]>> sink, BooleanSupplier enough) {
        Map<TopicPartition, Long> beginning = beginning();
        Map<TopicPartition, Long> to = end();
        long step = span;
        do {
            Map<TopicPartition, Long> from = new HashMap<>(beginning);
            for (Map.Entry<TopicPartition, Long> end : to.entrySet()) {
                from.merge(end.getKey(), end.getValue() - step, Math::max);
            }
            read(from, to, sink);
            to = from;
            step *= growth;
        } while (!to.equals(beginning) && !enough.getAsBoolean());
        return to.equals(beginning);
    }

    /** The record at one place, unless it has expired or was never written. */
    public Optional<ConsumerRecord<byte[], byte[]>> record(int partition, long offset) {
        TopicPartition place = new TopicPartition(topic, partition);
        List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
        if (offset >= beginning().getOrDefault(place, 0L) && offset < end().getOrDefault(place, 0L)) {
            read(Map.of(place, offset), Map.of(place, offset + 1), found::add);
        }
        return found.stream().findFirst();
    }

    /** Goes to the start of each range that is not empty, and returns their ends. */
    private Map<TopicPartition, Long> open(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to) {
        Map<TopicPartition, Long> ends = new HashMap<>(to);
        ends.entrySet().removeIf(end -> from.getOrDefault(end.getKey(), Long.MAX_VALUE) >= end.getValue());
        consumer.assign(ends.keySet());
        ends.keySet().forEach(partition -> consumer.seek(partition, requireNonNull(from.get(partition))));
        return ends;
    }

    private void drain(
            Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<byte[], byte[]>> sink, BooleanSupplier enough) {
        Map<TopicPartition, Long> open = new HashMap<>(ends);
        long lastProgress = System.nanoTime();
        while (!enough.getAsBoolean()) {
            open.entrySet().removeIf(end -> consumer.position(end.getKey()) >= end.getValue());
            if (open.isEmpty()) {
                return;
            }
            ConsumerRecords<byte[], byte[]> records = consumer.pollOnly(open.keySet());
            open.forEach((partition, end) -> records.records(partition).stream()
                    .filter(record -> record.offset() < end)
                    .forEach(sink));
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
