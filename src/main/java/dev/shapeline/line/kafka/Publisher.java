package dev.shapeline.line.kafka;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A producer that lets no failed write pass unseen: the first one is thrown by the next call. */
public final class Publisher implements AutoCloseable {
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicReference<ClusterException> failure = new AtomicReference<>();

    public Publisher(Cluster cluster) {
        this(cluster.producer());
    }

    /** Takes over a producer. */
    public Publisher(KafkaProducer<byte[], byte[]> producer) {
        this.producer = producer;
    }

    /** Starts a write, blocking only while the producer's buffer is full. A failure's message starts with {@code what}. */
    public void publish(ProducerRecord<byte[], byte[]> record, String what) {
        check();
        var unused = producer.send(record, (written, fault) -> {
            if (fault != null) {
                failure.compareAndSet(null, new ClusterException(what, fault));
            }
        });
        check();
    }

    /** Blocks until the broker has everything. */
    public void flush() {
        producer.flush();
        check();
    }

    /** Throws the first failure, if there has been one. */
    public void check() {
        ClusterException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    /** Gives writes that are under way a few seconds to finish. */
    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }
}
