package dev.shapeline.line.client;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Contours from their topic. So they are those of the whole line, and are there after a restart. */
public final class PastContours {
    /** Enough to hold a fault that one part in a hundred has. */
    public static final int MOST = 500;

    private static final long MOST_BYTES = 16 << 20;

    private PastContours() {}

    /** The latest that are shapes, newest first. */
    static List<Shape> latest(Cluster cluster) {
        if (cluster.topicId(cluster.topics().contours()).isEmpty()) {
            return List.of();
        }
        PriorityQueue<ConsumerRecord<byte[], byte[]>> kept =
                new PriorityQueue<>(Comparator.<ConsumerRecord<byte[], byte[]>>comparingLong(ConsumerRecord::timestamp)
                        .thenComparingLong(ConsumerRecord::offset));
        AtomicLong bytes = new AtomicLong();
        try (TopicReader reader = new TopicReader(cluster, cluster.topics().contours())) {
            Map<TopicPartition, Long> from = new HashMap<>(reader.beginning());
            Map<TopicPartition, Long> end = reader.end();
            end.forEach((partition, offset) -> from.merge(partition, offset - MOST, Math::max));
            reader.read(from, end, record -> {
                kept.add(record);
                bytes.addAndGet(record.serializedValueSize());
                while (kept.size() > MOST || bytes.get() > MOST_BYTES) {
                    bytes.addAndGet(-kept.remove().serializedValueSize());
                }
            });
        }
        EventReader<Contour> events = new EventReader<>(Codecs.CONTOUR, cluster.registry());
        Deque<Shape> newestFirst = new ArrayDeque<>();
        while (!kept.isEmpty()) {
            decode(events, kept.remove())
                    .filter(contour -> contour.defect() == null)
                    .ifPresent(contour -> newestFirst.push(contour.shape()));
        }
        return List.copyOf(newestFirst);
    }

    private static Optional<Contour> decode(EventReader<Contour> events, ConsumerRecord<byte[], byte[]> record) {
        try {
            return Optional.of(events.read(record.value()));
        } catch (UndecodableException deadLetter) {
            return Optional.empty();
        }
    }
}
