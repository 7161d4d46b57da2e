package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryFold.Change;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.kafka.wire.Codecs;
import dev.shapeline.line.kafka.wire.EventReader;
import dev.shapeline.line.kafka.wire.UndecodableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads the gallery log with a plain consumer, from its start and only forwards, to any revision. It passes over the
 * same records as the service does. Use it from one thread.
 */
public final class GalleryLog implements AutoCloseable {
    private final TopicPartition partition;
    private final TopicReader reader;
    private final EventReader<GalleryEvent> events;
    private final GalleryFold fold = new GalleryFold();
    private final List<Change> history = new ArrayList<>();
    private long position;
    private long rejected;

    /** Throws {@link ClusterException} when the line has no gallery topic. */
    public GalleryLog(Cluster cluster) {
        this(cluster, 0);
    }

    /** A log that seems to start at an offset, which is enough to follow a batch that starts there. */
    GalleryLog(Cluster cluster, long start) {
        partition = new TopicPartition(cluster.topics().gallery(), 0);
        reader = new TopicReader(cluster, partition.topic());
        events = new EventReader<>(Codecs.GALLERY, cluster.registry());
        position = start;
    }

    /**
     * Decodes a record of the log. One without a key does not count, because Kafka Streams skips those when it restores.
     *
     * @throws UndecodableException when the record is to be passed over
     */
    public static GalleryEvent decode(
            EventReader<GalleryEvent> events, byte @Nullable [] key, byte @Nullable [] value) {
        if (key == null) {
            throw new UndecodableException("the record has no key");
        }
        return events.read(value);
    }

    /** Reads on to the log's present end. */
    public GalleryState latest() {
        readTo(end());
        return fold.state();
    }

    /**
     * Reads on to a revision, which must not lie before one that was asked for earlier.
     *
     * @throws ClusterException when the gallery never had that revision
     */
    public GalleryState at(long revision) {
        if (revision > position) {
            readTo(Math.min(revision, end()));
        }
        if (fold.revision() != revision) {
            throw new ClusterException("the gallery has no revision " + revision + ": see 'shapeline gallery history'");
        }
        return fold.state();
    }

    /** The changes read so far, oldest first. */
    public List<Change> history() {
        return Collections.unmodifiableList(history);
    }

    /** How many of the records read so far were passed over. */
    public long rejected() {
        return rejected;
    }

    /**
     * A {@code minGalleryRevision} that covers every change made so far. It reads only the log's tail, in search of the
     * last record that the service is sure to be handed.
     */
    public long minRevision() {
        long end = end();
        AtomicLong found = new AtomicLong();
        for (long span = 1; end > 0 && found.get() == 0; span *= 16) {
            long start = Math.max(0, end - span);
            reader.read(Map.of(partition, start), Map.of(partition, end), record -> {
                if (record.key() != null) {
                    found.set(record.offset() + 1);
                }
            });
            end = start;
        }
        return found.get();
    }

    void readTo(long offset) {
        reader.read(Map.of(partition, position), Map.of(partition, offset), record -> {
            try {
                fold.apply(decode(events, record.key(), record.value()), record.offset(), record.timestamp())
                        .ifPresent(history::add);
            } catch (UndecodableException e) {
                rejected++;
            }
        });
        position = Math.max(position, offset);
    }

    private long end() {
        return requireNonNull(reader.end().get(partition));
    }

    @Override
    public void close() {
        reader.close();
    }
}
