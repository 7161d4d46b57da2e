package dev.shapeline.line.watch.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicReader;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Looks contours and revisions up in the line's topics, and keeps a bounded number of contours. For one thread. */
public final class KafkaRecords implements LineRecords, AutoCloseable {
    /** A fetch brings about so many contours anyway, and the next that is wanted is often among them. */
    private static final int READ_AHEAD = 16;

    private static final int KEPT_BYTES = 8 << 20;

    /** Looking for a revision asks the brokers, so one that is not there is not looked for at each answer. */
    private static final Duration MISSING_FOR = Duration.ofSeconds(30);

    private final Cluster cluster;

    private final Cache<Source, byte[]> values = Caffeine.newBuilder()
            .maximumWeight(KEPT_BYTES)
            .weigher((Source source, byte[] value) -> value.length)
            .executor(Runnable::run)
            .build();

    private final Cache<Long, Boolean> missing = Caffeine.newBuilder()
            .maximumSize(1_000)
            .expireAfterWrite(MISSING_FOR)
            .executor(Runnable::run)
            .build();
    private @Nullable TopicReader reader;

    /** Connects at the first look-up. */
    public KafkaRecords(Cluster cluster) {
        this.cluster = cluster;
    }

    @Override
    public Optional<Shape> contour(UnknownGroup.Sample where) {
        // A topic that was made again has other contours at the same offsets.
        return contour(where.partition(), where.offset())
                .filter(shape -> shape.id().equals(where.id()));
    }

    /** Whatever contour is at a place. */
    public Optional<Shape> contour(int partition, long offset) {
        Source source = new Source(cluster.topics().contours().name(), partition, offset);
        byte[] kept = values.getIfPresent(source);
        return cluster.topics()
                .contours()
                .decode(kept == null ? fetch(source) : kept)
                .map(Contour::shape);
    }

    private byte @Nullable [] fetch(Source source) {
        TopicPartition partition = new TopicPartition(source.topic(), source.partition());
        Long end = reader == null ? null : reader.end().get(partition);
        if (reader == null || end == null) {
            close();
            reader = TopicReader.inSteps(cluster, source.topic(), READ_AHEAD);
            end = reader.end().getOrDefault(partition, 0L);
        }
        AtomicReference<byte[]> found = new AtomicReference<>();
        long to = Math.min(end, source.offset() + READ_AHEAD);
        reader.read(Map.of(partition, Math.max(0, source.offset())), Map.of(partition, to), record -> {
            if (record.value() != null) {
                values.put(new Source(source.topic(), source.partition(), record.offset()), record.value());
                if (record.offset() == source.offset()) {
                    found.set(record.value());
                }
            }
        });
        return found.get();
    }

    @Override
    public Optional<Revision> revision(long number) {
        if (missing.getIfPresent(number) != null) {
            return Optional.empty();
        }
        try {
            return Optional.of(GalleryClient.of(cluster).revision(number));
        } catch (IllegalArgumentException | ClusterException notThere) {
            missing.put(number, true);
            return Optional.empty();
        }
    }

    @Override
    public Optional<Revision> latest() {
        GalleryClient gallery = GalleryClient.of(cluster);
        return gallery.doubt().isPresent()
                ? Optional.empty()
                : revision(gallery.latest().revision());
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        reader = null;
    }
}
