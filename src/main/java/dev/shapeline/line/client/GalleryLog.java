package dev.shapeline.line.client;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryFold.Change;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.event.GalleryReader;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.support.TerminalText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads the gallery log with a plain consumer, from its start and only forwards, to any revision. It passes over, and
 * stops at, the same records as the service does. Use it from one thread.
 */
public final class GalleryLog implements AutoCloseable {
    private final Cluster cluster;
    private final TopicPartition partition;
    private final TopicReader reader;
    private final GalleryReader events;
    private final GalleryFold fold = new GalleryFold();
    private final List<Change> history = new ArrayList<>();
    private long position;
    private long rejected;
    private long lastEnd;
    private long lastMinRevision;
    private @Nullable ConsumerRecord<byte[], byte[]> doubted;

    /** Throws {@link ClusterException} when the line has no gallery topic. */
    public GalleryLog(Cluster cluster) {

        this.cluster = cluster;
        partition = new TopicPartition(cluster.topics().gallery(), 0);
        reader = new TopicReader(cluster, partition.topic());
        events = new GalleryReader(cluster.registry());
    }

    /** What to tell the user of a gallery in doubt, with the ways on. */
    public static String explain(GalleryFold.Doubt doubt) {
        return ("the gallery is in doubt after revision %d: the record at offset %d may be a change, but %s. Use the registry"
                        + " and the release that wrote it, or give up every later change with 'shapeline gallery rollback %d'")
                .formatted(doubt.revision(), doubt.offset(), TerminalText.line(doubt.reason()), doubt.revision());
    }

    /** Reads on to the log's present end, and says why the gallery is in doubt there, if it is. */
    public Optional<String> doubt() {
        readTo(end());
        return fold.doubt().map(GalleryLog::explain);
    }

    /** Whether the record that raised the doubt can now be read, so that reading the log anew would get further. */
    public boolean doubtHasLifted() {
        try {
            return doubted != null
                    && !(events.read(doubted.key(), doubted.value()).step() instanceof GalleryEvent.Unreadable);
        } catch (UndecodableException junk) {
            return true;
        }
    }

    /**
     * Reads on to the log's present end.
     *
     * @throws ClusterException when the gallery is in doubt there
     */
    public GalleryState latest() {
        readTo(end());
        requireCertain();
        return fold.state();
    }

    private void requireCertain() {
        fold.doubt().ifPresent(doubt -> {
            throw new ClusterException(explain(doubt));
        });
    }

    /**
     * Reads on to a revision, which must not lie before one that was asked for earlier.
     *
     * @throws ClusterException when the gallery never had that revision, or is in doubt at it
     */
    public GalleryState at(long revision) {
        advance(revision);
        requireCertain();
        return readableAt(revision);
    }

    /** The same, from those records alone that can be read. */
    GalleryState readableAt(long revision) {
        advance(revision);
        if (fold.revision() != revision) {
            throw new ClusterException("the gallery has no revision " + revision + ": see 'shapeline gallery history'");
        }
        return fold.state();
    }

    private void advance(long revision) {
        if (revision > position) {
            readTo(Math.min(revision, end()));
        }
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
                fold.apply(shared(events.read(record.key(), record.value())), record.offset(), record.timestamp())
                        .ifPresent(history::add);
                if (fold.doubt()
                        .filter(doubt -> doubt.offset() == record.offset())
                        .isPresent()) {
                    doubted = record;
                }
            } catch (UndecodableException e) {
                rejected++;
            }
        });
        position = Math.max(position, offset);
    }

    private GalleryEvent shared(GalleryEvent event) {
        return event.step() instanceof GalleryEvent.Teach teach
                ? new GalleryEvent(new GalleryEvent.Teach(cluster.shared(teach.entry())), event.batch(), event.note())
                : event;
    }

    private long end() {
        return requireNonNull(reader.end().get(partition));
    }

    @Override
    public void close() {
        reader.close();
    }
}
