package dev.shapeline.line.service;

import dev.shapeline.line.kafka.BoundedConsumer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** What the global store reads the gallery log with. */
final class GalleryConsumer extends BoundedConsumer {
    private final BooleanSupplier sameLog;
    private final Runnable cut;

    /** {@code sameLog} says whether the topic is still the one that the earlier records came from. {@code cut} hears that it has lost some of those. */
    GalleryConsumer(Map<String, Object> config, BooleanSupplier sameLog, Runnable cut) {
        super(config);
        this.sameLog = sameLog;
        this.cut = cut;
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = super.poll(timeout);
        } catch (OffsetOutOfRangeException e) {
            if (sameLog.getAsBoolean()) {
                cut.run();
            }
            throw e;
        }
        if (records.isEmpty()) {
            return records;
        }
        if (!sameLog.getAsBoolean()) {
            throw new CancellationException("stopped reading the gallery");
        }
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> stamped = new HashMap<>();
        records.partitions()
                .forEach(partition -> stamped.put(
                        partition,
                        records.records(partition).stream()
                                .map(GalleryConsumer::stamped)
                                .toList()));
        return new ConsumerRecords<>(stamped, records.nextOffsets());
    }

    /** Kafka Streams stops at a record without a timestamp, before any processor sees it. */
    private static ConsumerRecord<byte[], byte[]> stamped(ConsumerRecord<byte[], byte[]> record) {
        return new ConsumerRecord<>(
                record.topic(),
                record.partition(),
                record.offset(),
                Math.max(0, record.timestamp()),
                record.timestampType(),
                record.serializedKeySize(),
                record.serializedValueSize(),
                record.key(),
                record.value(),
                record.headers(),
                record.leaderEpoch());
    }
}
