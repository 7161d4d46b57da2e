package dev.shapeline.line.parts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.settings.RecordLimits;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.Stores;

/**
 * The nodes that gather sightings into parts, as topology-docs/parts.md draws them. The names of the store and the repartition
 * are in the names of internal topics, and must stay.
 *
 * @param settings the matcher's, as answers carry them
 */
public record PartsTopology(Topics topics, String settings, RecordLimits limits, Listener listener) {
    static final String STORE = "open-parts";

    /** Is told on a stream thread, before anything is committed. It must not block. */
    public interface Listener {
        /** {@code time} is that from which the part's deadline counts. */
        void decided(MatchEvent part, long time);
    }

    /** A sighting as it travels to the one task that gathers them all. */
    public static Record<byte[], byte[]> record(Sighting sighting, byte[] written) {
        // The broker might refuse the contour's own time, which is in the sighting.
        return new Record<>(sighting.key().getBytes(UTF_8), written, System.currentTimeMillis());
    }

    /** Adds the nodes behind a stream of {@link #record}s, and returns the decisions, written for the part topic. */
    public KStream<byte[], byte[]> addTo(StreamsBuilder builder, KStream<byte[], byte[]> sightings) {
        // It is in memory, since the jar has no RocksDB. The cache writes a key to the changelog once a commit.
        builder.addStateStore(
                Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray())
                        .withCachingEnabled());
        // One partition, so that the contour topic can be given more while parts are open.
        return sightings
                .repartition(Repartitioned.with(Serdes.ByteArray(), Serdes.ByteArray())
                        .withName("views")
                        .withNumberOfPartitions(1))
                .process(() -> new Gather(this), Named.as("gather"), STORE);
    }
}
