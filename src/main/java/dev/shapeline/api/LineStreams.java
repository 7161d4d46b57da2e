package dev.shapeline.api;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.client.Freshness;
import dev.shapeline.line.service.StreamsSettings;
import dev.shapeline.line.sorting.Host;
import dev.shapeline.line.sorting.SortingTopology;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A line inside your own Kafka Streams application.
 *
 * <pre>{@code
 * StreamsBuilder builder = new StreamsBuilder();
 * LineStreams.addSorting(line, builder);   // leave this out where `shapeline serve` sorts
 * LineStreams.decisions(line, builder).foreach((key, decision) -> gate.open(decision.bin()));
 * new KafkaStreams(builder.build(), LineStreams.config(line, "packing")).start();
 * }</pre>
 */
public final class LineStreams {
    private LineStreams() {}

    /**
     * {@return a configuration of Kafka Streams that suits a line} It has low latency, room for the largest answer, and
     * the line's {@code kafka.*} settings.
     *
     * @param line whose cluster the application runs on
     * @param applicationId your application's own
     */
    public static Properties config(Line line, String applicationId) {
        if (applicationId.equals(line.settings.group())) {
            throw new IllegalArgumentException(applicationId + " is the consumer group of the line's own service");
        }
        Properties config = StreamsSettings.of(line.settings);
        config.put("application.id", applicationId);
        return config;
    }

    /**
     * Adds the topology that {@code shapeline serve} runs, and makes the line's topics if they are missing. Your
     * application then takes the service's place, without its page, its watch and its links to the plant. Its meters go to
     * Micrometer's global registry, with the tag {@code line}. An application can sort one line, and its
     * topology can be started once.
     *
     * <p>When the gallery has lost changes, or a topic of the line is deleted, the stream threads throw rather than sort.
     *
     * @param line with the same {@code match.*} settings on every instance
     * @param builder your application's
     * @throws LineException also when a service sorts the line already
     */
    public static void addSorting(Line line, StreamsBuilder builder) {
        LineException.during(() -> {
            line.brokers.prepareSorting();
            SortingTopology sorting = new SortingTopology(
                    line.topics, line.settings.matching(Map.of()), Host.plain(line.settings, line.brokers.meters()));
            sorting.addTo(builder);
            line.brokers.guard(sorting.store());
            return sorting;
        });
    }

    /**
     * {@return a decision for each part, under its {@linkplain Decision#key key}} A task drops the repeats that it meets.
     * A part that was sent before its task began is late, as after a restart or a rebalance, and may have come before.
     *
     * <p>Act before any repartition or store: a decision that has been through a serde is late.
     *
     * @param line whose service, or whose {@link #addSorting}, has made its topics
     * @param builder your application's. Call this once for each line
     */
    public static KStream<String, Decision> decisions(Line line, StreamsBuilder builder) {
        String topic = line.topics.parts().name();
        return builder.stream(
                        topic,
                        Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()).withName(topic + "-source"))
                .process(() -> new Admit(line), Named.as(topic + "-admit"));
    }

    /** A record of a topology as its consumer had it. */
    static ConsumerRecord<byte[], byte[]> consumed(
            String topic, int partition, long offset, long timestamp, Headers headers, byte[] value) {
        return new ConsumerRecord<>(
                topic,
                partition,
                offset,
                timestamp,
                TimestampType.CREATE_TIME,
                -1,
                -1,
                null,
                value,
                headers,
                Optional.empty());
    }

    private static final class Admit extends ContextualProcessor<byte[], byte[], String, Decision> {
        private final Line line;
        private @Nullable Freshness freshness;

        Admit(Line line) {
            this.line = line;
        }

        @Override
        public void init(ProcessorContext<String, Decision> context) {
            super.init(context);
            freshness = line.brokers.freshness();
        }

        @Override
        public void process(Record<byte[], byte[]> record) {
            RecordMetadata place = context().recordMetadata().orElseThrow();
            requireNonNull(freshness)
                    .admit(
                            consumed(
                                    place.topic(),
                                    place.partition(),
                                    place.offset(),
                                    record.timestamp(),
                                    record.headers(),
                                    record.value()),
                            line.brokers.clock().millis())
                    .map(outcome -> new Decision(outcome, line.brokers.clock()))
                    .ifPresent(decision ->
                            context().forward(record.withKey(decision.key()).withValue(decision)));
        }
    }
}
