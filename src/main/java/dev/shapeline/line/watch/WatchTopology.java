package dev.shapeline.line.watch;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Codec;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Topics;
import dev.shapeline.line.kafka.WatchTopics;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.chart.ChartProcessor;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import dev.shapeline.line.watch.store.StoredFormat;
import dev.shapeline.line.watch.unknown.GroupProcessor;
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
    private final StreamsBuilder builder = new StreamsBuilder();
    private final Registry registry;

    private WatchTopology(Registry registry) {
        this.registry = registry;
    }

    /**
     * Builds it, and registers its schemas.
     *
     * @param records is used by the one stream thread
     */
    static Topology of(Settings settings, Registry registry, LineRecords records, String contourTopicId) {
        return new WatchTopology(registry).build(settings, records, contourTopicId);
    }

    private Topology build(Settings settings, LineRecords records, String contourTopicId) {
        String prefix = settings.text(Setting.TOPIC_PREFIX);
        WatchTopics topics = new WatchTopics(prefix);
        builder.addStateStore(store(FirstAnswers.SEEN, Serdes.String()).withCachingEnabled());
        builder.addStateStore(store(ChartProcessor.HELD, Serdes.ByteArray()));
        builder.addStateStore(store(ChartProcessor.SERIES, Serdes.String()));
        builder.addStateStore(store(GroupProcessor.GROUPS, Serdes.String()));

        EventReader<MatchEvent> answers = new EventReader<>(Codecs.MATCH, registry);
        KStream<String, byte[]> parts = builder.stream(
                        new Topics(prefix).matches(),
                        Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
                                .withName("matches")
                                .withOffsetResetPolicy(AutoOffsetReset.earliest())
                                .withTimestampExtractor((record, partitionTime) -> sentAt(record.timestamp())))
                .process(() -> new Observe(answers), Named.as("observe"))
                .repartition(onePartition("parts"))
                .process(() -> new FirstAnswers(contourTopicId), Named.as("first"), FirstAnswers.SEEN);

        KStream<String, Object> charted = parts.process(
                () -> new ChartProcessor(
                        records, settings.millis(Setting.WATCH_WINDOW_MS), settings.millis(Setting.WATCH_SILENCE_MS)),
                Named.as("chart"),
                ChartProcessor.HELD,
                ChartProcessor.SERIES);
        write(charted, "statistics", topics.statistics(), Codecs.STATISTICS, Statistics.class);
        write(charted, "totals", topics.totals(), Codecs.TOTALS, Totals.class);
        write(charted, "alerts", topics.alerts(), Codecs.ALERT, Alert.class);

        // A topic of their own lets the fits fall behind without holding up an alert.
        KStream<String, Object> groups = parts.filter(
                        (key, part) -> GroupProcessor.wants(StoredFormat.read(part, AnsweredPart.class)),
                        Named.as("turned-away"))
                .repartition(onePartition("rejects"))
                .process(() -> new GroupProcessor(records), Named.as("group"), GroupProcessor.GROUPS);
        write(groups, "unknowns", topics.unknowns(), Codecs.UNKNOWN_GROUP, UnknownGroup.class);
        return builder.build();
    }

    /** A record may have no timestamp, or on a topic of the first release that of a sender whose clock is ahead. */
    private static long sentAt(long timestamp) {
        long now = System.currentTimeMillis();
        return timestamp < 0 ? now : Math.min(now, timestamp);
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
    private <T> void write(KStream<String, Object> events, String name, String topic, Codec<T> codec, Class<T> type) {
        EventWriter<T> writer = EventWriter.of(codec, topic, registry);
        events.process(
                        () -> new ContextualProcessor<String, Object, String, byte[]>() {
                            @Override
                            public void process(Record<String, Object> record) {
                                Object event = record.value();
                                if (event == null || type.isInstance(event)) {
                                    context()
                                            .forward(record.withValue(
                                                    event == null ? null : writer.write(type.cast(event))));
                                }
                            }
                        },
                        Named.as("encode-" + name))
                .to(topic, Produced.with(Serdes.String(), Serdes.ByteArray()).withName(name));
    }

    /** Cuts an answer down to an {@link AnsweredPart}, without its key and headers. A record that is no answer is passed over. */
    private static final class Observe extends ContextualProcessor<byte[], byte[], String, byte[]> {
        private final EventReader<MatchEvent> answers;

        Observe(EventReader<MatchEvent> answers) {
            this.answers = answers;
        }

        @Override
        public void process(Record<byte[], byte[]> record) {
            AnsweredPart part;
            try {
                part = AnsweredPart.of(answers.read(record.value()), record.timestamp());
            } catch (UndecodableException foreign) {
                return;
            }
            context()
                    .forward(
                            new Record<>("", StoredFormat.write(part), context().currentSystemTimeMs()));
        }
    }
}
