package dev.shapeline.line.client;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicReader;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** The records of a line's gallery topic, which a {@link History} gives their meaning. Use it from one thread at a time. */
final class GalleryLog implements History.Log, AutoCloseable {
    private final TopicPartition partition;
    private final TopicReader reader;
    private long lastEnd;
    private long lastMinRevision;

    /** Throws {@link ClusterException} when the line has no gallery topic. */
    GalleryLog(Cluster cluster) {
        partition = new TopicPartition(cluster.topics().gallery().name(), 0);
        reader = new TopicReader(cluster, partition.topic());
    }

    /**
     * A {@code minGalleryRevision} that covers every change made so far. It reads only the log's tail, in search of the
     * last record that the service is sure to be handed.
     */
    long minRevision() {
        long end = end();
        if (end != lastEnd) {
            lastMinRevision = minRevision(end);
            lastEnd = end;
        }
        return lastMinRevision;
    }

    private long minRevision(long logEnd) {
        long end = logEnd;
        AtomicLong found = new AtomicLong();
        for (long span = 1; end > 0 && found.get() == 0; span *= 16) {
            long start = Math.max(0, end - span);
            read(start, end, record -> {
                if (record.key() != null) {
                    found.set(record.offset() + 1);
                }
            });
            end = start;
        }
        return found.get();
    }

    @Override
    public void read(long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        reader.read(Map.of(partition, from), Map.of(partition, to), sink);
    }

    @Override
    public long end() {
        return requireNonNull(reader.end().get(partition));
    }

    @Override
    public void close() {
        reader.close();
    }
}
