package dev.shapeline.line.client;

import dev.shapeline.core.gallery.CameraHistory;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Contours from their topic. So they are those of the whole line, and are there after a restart. */
public final class PastContours {
    /** Enough to hold a fault that one part in a hundred has. */
    public static final int MOST = 500;

    private static final long MOST_BYTES = 16 << 20;

    private PastContours() {}

    /** The latest that are shapes, newest first. */
    static List<PastPart> latest(Cluster cluster, Supplier<CameraHistory> history) {
        if (cluster.topicId(cluster.topics().contours()).isEmpty()) {
            return List.of();
        }
        PriorityQueue<ConsumerRecord<byte[], byte[]>> kept =
                new PriorityQueue<>(Comparator.<ConsumerRecord<byte[], byte[]>>comparingLong(ConsumerRecord::timestamp)
                        .thenComparingLong(ConsumerRecord::offset));
        AtomicLong bytes = new AtomicLong();
        try (TopicReader reader = new TopicReader(cluster, cluster.topics().contours())) {
            reader.readBack(
                    MOST,
                    1,
                    record -> {
                        kept.add(record);
                        bytes.addAndGet(record.serializedValueSize());
                        while (kept.size() > MOST || bytes.get() > MOST_BYTES) {
                            bytes.addAndGet(-kept.remove().serializedValueSize());
                        }
                    },
                    () -> true);
        }

        CameraHistory cameras = history.get();
        Deque<PastPart> newestFirst = new ArrayDeque<>();
        while (!kept.isEmpty()) {
            ConsumerRecord<byte[], byte[]> record = kept.remove();
            cluster.topics()
                    .contours()
                    .decode(record.value())
                    .filter(contour -> contour.defect() == null)
                    .ifPresent(contour -> newestFirst.push(new PastPart(
                            contour.shape(),
                            cameras.calibration(
                                    contour.shape().camera(),
                                    cameras.revisionFor(record.timestamp(), contour.minGalleryRevision())))));
        }
        return List.copyOf(newestFirst);
    }
}
