package dev.shapeline.line.kafka;

import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.support.Bytes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * A consumer whose every poll is bounded in uncompressed bytes. Kafka's own limits count records and compressed bytes,
 * and a few megabytes of those can fill the heap.
 *
 * <p>When a deserializer throws, a consumer returns the records before that one, and offers it again at the next poll.
 * That is how a poll is ended here.
 */
public class BoundedConsumer extends KafkaConsumer<byte[], byte[]> {
    /** A poll holds this much and one record. It is about 1,000 usual contours, the most that Kafka Streams takes. */
    private static final int POLL_BYTES = 8 << 20;

    private static final Duration TURN = Duration.ofMillis(100);

    private final Budget budget;

    public BoundedConsumer(Map<String, Object> config) {
        this(config, new Budget());
    }

    private BoundedConsumer(Map<String, Object> config, Budget budget) {
        super(config, budget, budget);
        this.budget = budget;
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        budget.spent = 0;
        try {
            return super.poll(timeout);
        } catch (RecordDeserializationException full) {
            return ConsumerRecords.empty();
        }
    }

    /** One turn of any reading outside Kafka Streams: a brief wait for some partitions' records, while the others keep their places. */
    ConsumerRecords<byte[], byte[]> pollOnly(Set<TopicPartition> wanted) {
        pause(assignment().stream()
                .filter(partition -> !wanted.contains(partition))
                .toList());
        resume(wanted);
        return poll(TURN);
    }

    /** Copies keys and values, until the poll is full. */
    private static final class Budget implements Deserializer<byte[]> {
        private long spent;
        private @Nullable Headers current;

        @Override
        @SuppressWarnings("ReferenceEquality") // The key and the value of one record come with the same headers.
        public byte[] deserialize(String topic, Headers headers, ByteBuffer data) {
            if (headers != current) {
                if (spent >= POLL_BYTES) {
                    throw new KafkaException("this poll is full, and the record comes with the next");
                }
                current = headers;
                spent += RecordLimits.envelope(null, headers);
            }
            spent += data.remaining();
            return Bytes.of(data);
        }

        @Override
        public byte[] deserialize(String topic, byte[] data) {
            return data;
        }
    }
}
