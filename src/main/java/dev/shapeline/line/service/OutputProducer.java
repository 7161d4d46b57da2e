package dev.shapeline.line.service;

import dev.shapeline.line.sorting.LineMetrics;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** What a stream thread writes answers and dead letters with. It tells the meters which of them were committed. */
final class OutputProducer extends KafkaProducer<byte[], byte[]> {

    private final LineMetrics metrics;
    private final StallDetector stalls;
    private boolean unflushed;

    OutputProducer(Map<String, Object> config, LineMetrics metrics, StallDetector stalls) {

        super(config, new ByteArraySerializer(), new ByteArraySerializer());

        this.metrics = metrics;
        this.stalls = stalls;
    }

    @Override
    public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
        stalls.wrote();
        // A store that says a part is decided must not outlive a crash that the decision itself does not.
        boolean isState = record.topic().endsWith("-changelog");
        if (isState && unflushed) {
            flush();
        }
        unflushed = !isState;
        return super.send(record, callback);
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
