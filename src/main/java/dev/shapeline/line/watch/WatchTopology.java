package dev.shapeline.line.watch;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.chart.ChartProcessor;
import dev.shapeline.line.watch.chart.GateProcessor;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import dev.shapeline.line.watch.unknown.GroupProcessor;
import dev.shapeline.line.watch.unknown.Ration;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * The second topology, as topology-docs/watch.md draws it. Its stores are in memory, with changelogs, since the jar has no
 * RocksDB. The names of its nodes and stores are in the names of its internal topics, and must stay.
 */
final class WatchTopology {
    private WatchTopology() {}

    /**
     * Builds it, and registers its schemas.
     *
     * @param records is used by the one stream thread
     */
    static Topology of(Settings settings, Topics topics, LineRecords records, String contourTopicId) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.addStateStore(store(FirstAnswers.SEEN, Serdes.String()).withCachingEnabled());
        builder.addStateStore(store(ChartProcessor.HELD, Serdes.ByteArray()));
        builder.addStateStore(store(ChartProcessor.SERIES, Serdes.String()));
        builder.addStateStore(store(GateProcessor.GIVEN, Serdes.String()).withCachingEnabled());
        builder.addStateStore(store(GroupProcessor.GROUPS, Serdes.String()));

        KStream<String, byte[]> parts = builder.stream(
                        List.of(topics.matches().name(), topics.parts().name()),
                        Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
                                .withName("matches")
                                .withOffsetResetPolicy(AutoOffsetReset.earliest())
                                .withTimestampExtractor((record, partitionTime) -> sentAt(record)))
                .process(() -> new Observe(topics), Named.as("observe"))
                .repartition(onePartition("parts"))
                .process(() -> new FirstAnswers(contourTopicId), Named.as("first"), FirstAnswers.SEEN);

        KStream<String, Object> charted = parts.process(
                () -> new ChartProcessor(
                        records, settings.millis(Setting.WATCH_WINDOW_MS), settings.millis(Setting.WATCH_SILENCE_MS)),
                Named.as("chart"),
                ChartProcessor.HELD,
                ChartProcessor.SERIES,
                GateProcessor.GIVEN);
        KStream<String, Object> withheld = builder.stream(
                        topics.given().name(),
                        Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
                                .withName("given-parts")
                                .withOffsetResetPolicy(AutoOffsetReset.earliest())
                                .withTimestampExtractor(new WallclockTimestampExtractor()))
                .process(() -> new GateProcessor(topics.given()), Named.as("gate"), GateProcessor.GIVEN);
        write(charted, "statistics", topics.statistics(), Statistics.class);
        write(charted, "totals", topics.totals(), Totals.class);
        write(charted.merge(withheld, Named.as("all-alerts")), "alerts", topics.alerts(), Alert.class);

        // A topic of their own lets the fits fall behind without holding up an alert.
        Ration ration = new Ration();
        KStream<String, Object> groups = parts.filter(
                        (key, part) -> ration.admits(StoredFormat.read(part, AnsweredPart.class)),
                        Named.as("turned-away"))
                .repartition(onePartition("rejects"))
                .process(() -> new GroupProcessor(records), Named.as("group"), GroupProcessor.GROUPS);
        write(groups, "unknowns", topics.unknowns(), UnknownGroup.class);
        return builder.build();
    }

    /** A record may have no timestamp, or on a topic of the first release that of a sender whose clock is ahead. */
    private static long sentAt(ConsumerRecord<Object, Object> record) {
        long now = System.currentTimeMillis();
        if (record.timestamp() >= 0 && record.timestamp() <= now) {
            return record.timestamp();
        }
        CarriedHeaders.keepContourTimestamp(
                record.headers(), Math.max(0, CarriedHeaders.contourTimestamp(record.headers(), record.timestamp())));
        return now;
    }

    private static <K> StoreBuilder<KeyValueStore<K, byte[]>> store(String name, Serde<K> keys) {
        return Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(name), keys, Serdes.ByteArray());
    }

    private static Repartitioned<String, byte[]> onePartition(String name) {
        return Repartitioned.with(Serdes.String(), Serdes.ByteArray())
                .withName(name)
                .withNumberOfPartitions(1);
    }

    /** Writes the events of one type, and those without a value. */
    private static <T> void write(KStream<String, Object> events, String name, Topic<String, T> topic, Class<T> type) {
        topic.register();
        events.flatMapValues(
                        event -> event == null || type.isInstance(event)
                                ? Collections.singletonList(type.cast(event))
                                : List.<T>of(),
                        Named.as("only-" + name))
                .to(topic.name(), Produced.with(topic.keys(), topic.values()).withName(name));
    }

    /** Cuts a part's answer down to an {@link AnsweredPart}, without its key and headers. Any other record is passed over. */
    private static final class Observe extends ContextualProcessor<byte[], byte[], String, byte[]> {
        private final Topics topics;

        Observe(Topics topics) {
            this.topics = topics;
        }

        @Override
        public void process(Record<byte[], byte[]> record) {
            String topic = context().recordMetadata().orElseThrow().topic();
            topics.matches()
                    .decode(record.value())
                    .filter(event -> topics.isPart(topic, event))
                    .map(event -> StoredFormat.write(AnsweredPart.of(event, record.timestamp())))
                    .ifPresent(part -> context()
                            .forward(new Record<>(
                                    FirstAnswers.key(
                                            CarriedHeaders.sourceTimestamp(record.headers(), record.timestamp())),
                                    part,
                                    context().currentSystemTimeMs())));
        }
    }
}
