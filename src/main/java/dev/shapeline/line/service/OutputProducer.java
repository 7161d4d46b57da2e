package dev.shapeline.line.service;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.TimestampWindow;
import dev.shapeline.line.sorting.LineMetrics;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * What a stream thread writes answers and dead letters with. It mends what they cannot inherit from a contour: headers
 * about its value, and a timestamp for which the broker would refuse or delete them.
 */
final class OutputProducer extends KafkaProducer<byte[], byte[]> {
    private final Map<String, TimestampWindow> windows;
    private final LineMetrics metrics;
    private final StallWatch stalls;
    private final Supplier<AnswerBatching> batching;

    OutputProducer(
            Map<String, Object> config,
            Map<String, TimestampWindow> windows,
            LineMetrics metrics,
            StallWatch stalls,
            Supplier<AnswerBatching> batching) {
        super(config, new ByteArraySerializer(), new ByteArraySerializer());
        this.windows = windows;
        this.metrics = metrics;
        this.stalls = stalls;
        this.batching = batching;
    }

    @Override
    public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
        stalls.wrote();
        ProducerRecord<byte[], byte[]> output = CarriedHeaders.output(record);
        long now = System.currentTimeMillis();
        boolean fits = requireNonNull(windows.get(record.topic())).holds(record.timestamp(), now);
        return super.send(
                fits ? output : CarriedHeaders.restamped(output, now),
                batching.get().wrote(callback));
    }

    @Override
    public void flush() {
        batching.get().flush(super::flush);
    }

    @Override
    public void commitTransaction() {
        super.commitTransaction();
        metrics.committed();
    }

    @Override
    public void abortTransaction() {
        metrics.aborted();
        super.abortTransaction();
    }

    /** A producer that has been fenced is closed and replaced, with no abort. */
    @Override
    public void close(Duration timeout) {
        metrics.aborted();
        super.close(timeout);
    }
}
