package dev.shapeline.line.service;

import dev.shapeline.line.kafka.ResumingConsumer;
import dev.shapeline.line.sorting.LineMetrics;
import java.time.Duration;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongBiFunction;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** What a stream thread reads contours with. It hands over none that this instance may not decide. */
final class ContourConsumer extends ResumingConsumer {
    private static final long IDLE_MS = 10;

    private final Runnable groupChanged;
    private final BooleanSupplier stopped;
    private final LineMetrics metrics;
    private final StallDetector stalls;

    private int generation = -1;

    /** {@code groupChanged} runs after each rebalance, before any contour is handed over. */
    ContourConsumer(
            Map<String, Object> config,
            Runnable groupChanged,
            BooleanSupplier stopped,
            ToLongBiFunction<TopicPartition, Long> resumption,
            LineMetrics metrics,
            StallDetector stalls) {
        super(config, resumption);
        this.groupChanged = groupChanged;
        this.stopped = stopped;
        this.metrics = metrics;
        this.stalls = stalls;
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        stalls.polls();
        ConsumerRecords<byte[], byte[]> records = fetch(timeout);

        int now = groupMetadata().generationId();
        if (now != generation) {
            generation = now;
            groupChanged.run();
        }
        if (!stopped.getAsBoolean()) {
            return records;
        }
        // They are put back, so that the last commit cannot pass them.
        records.partitions()
                .forEach(partition ->
                        seek(partition, records.records(partition).get(0).offset()));
        Background.pause(IDLE_MS);
        return ConsumerRecords.empty();
    }

    /** Counts what retention has deleted unread. Kafka Streams then goes on from the oldest contour. */
    private ConsumerRecords<byte[], byte[]> fetch(Duration timeout) {
        try {
            return super.poll(timeout);
        } catch (OffsetOutOfRangeException e) {
            Map<TopicPartition, Long> first = beginningOffsets(e.partitions());
            e.offsetOutOfRangePartitions()
                    .forEach(
                            (partition, wanted) -> metrics.lost(partition, first.getOrDefault(partition, 0L) - wanted));
            throw e;
        }
    }
}
