package dev.shapeline.line.parts;

import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.settings.RecordLimits;
import java.util.function.Function;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that gather sightings into parts, as topology-docs/parts.md describes them. The names of the store and the repartition
 * are in the names of internal topics, and must stay.
 *
 * @param settings the matcher's, as answers carry them
 */
public record PartsTopology(
        Topics topics, String settings, RecordLimits limits, Listener listener, FollowedCameras cameras) {
    static final String STORE = "open-parts";

    /** Is told on a stream thread, before anything is committed. It must not block. */
    public interface Listener {
        /** {@code time} is that from which the part's deadline counts. */
        void decided(MatchEvent part, long time);
    }

    /**
     * Adds the nodes behind a stream of answered contours, and returns the decisions, written for the part topic.
     *
     * @param sighted gives a contour's sighting in the {@link StoredFormat}, under its key; or null if it has none
     */
    public <V> KStream<byte[], byte[]> addTo(
            StreamsBuilder builder,
            KStream<byte[], V> contours,
            Function<Record<byte[], V>, @Nullable KeyValue<String, byte[]>> sighted) {
        // It is in memory, since the jar has no RocksDB. The cache writes a key to the changelog once a commit.
        builder.addStateStore(
                Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray())
                        .withCachingEnabled());
        Underway underway = new Underway();
        ProcessorSupplier<byte[], V, String, byte[]> sending = () -> new ContextualProcessor<>() {
            @Override
            public void process(Record<byte[], V> record) {
                long now = context().currentSystemTimeMs();
                underway.answered(context().taskId().partition(), record.timestamp(), now);
                KeyValue<String, byte[]> sighting = sighted.apply(record);
                if (sighting != null) {
                    underway.sent(now);
                    // The broker might refuse the contour's own time, which is in the sighting.
                    context().forward(new Record<>(sighting.key, sighting.value, now));
                }
            }
        };
        // One partition, so that the contour topic can be given more while parts are open.
        return contours.process(sending, Named.as("sighted"))
                .repartition(Repartitioned.with(Serdes.String(), Serdes.ByteArray())
                        .withName("views")
                        .withNumberOfPartitions(1))
                .process(() -> new Gather(this, underway), Named.as("gather"), STORE);
    }
}
