package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongBiFunction;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A consumer for Kafka Streams that goes on where a log was cut off, when a power cut has left its offset past that place.
 * Kafka Streams would go back to the oldest record, and do everything again.
 */
public class ResumingConsumer extends BoundedConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(ResumingConsumer.class);

    private final ToLongBiFunction<TopicPartition, Long> resumption;

    /** {@code resumption} is given a partition and its end, and says where to go on when the brokers do not know the place of the cut. */
    public ResumingConsumer(Map<String, Object> config, ToLongBiFunction<TopicPartition, Long> resumption) {
        super(config);
        this.resumption = resumption;
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        try {
            return super.poll(timeout);
        } catch (OffsetOutOfRangeException e) {
            if (!resumed(e)) {
                throw e;
            }
            return ConsumerRecords.empty();
        }
    }

    /** Kafka Streams asks this too, of a partition that it has not read from yet. */
    @Override
    public long position(TopicPartition partition) {
        try {
            return super.position(partition);
        } catch (OffsetOutOfRangeException e) {
            if (!resumed(e)) {
                throw e;
            }
            return super.position(partition);
        }
    }

    /** False when the offsets lie before their logs, and not past them. */
    private boolean resumed(OffsetOutOfRangeException fault) {
        Map<TopicPartition, OffsetAndMetadata> cuts =
                fault instanceof LogTruncationException known ? known.divergentOffsets() : Map.of();
        Map<TopicPartition, Long> first = beginningOffsets(fault.partitions());
        Map<TopicPartition, Long> wanted = new HashMap<>(fault.offsetOutOfRangePartitions());
        wanted.entrySet().removeIf(one -> one.getValue() < requireNonNull(first.get(one.getKey())));
        wanted.forEach((partition, offset) -> {
            OffsetAndMetadata cut = cuts.get(partition);
            long next = cut != null
                    ? cut.offset()
                    : resumption.applyAsLong(
                            partition,
                            requireNonNull(endOffsets(List.of(partition)).get(partition)));
            LOG.warn(
                    "{} has lost its last records, as in a power cut: going on at offset {}, and not {}",
                    partition,
                    next,
                    offset);
            seek(partition, next);
        });
        return !wanted.isEmpty();
    }
}
