package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Publishes shapes as contours, keyed by their ids. Each asks for a gallery no older than the one that was there when
 * this sender was made. Use it from one thread.
 */
public final class ContourSender implements AutoCloseable {
    private final String topic;
    private final EventWriter<Contour> events;
    private final long minRevision;
    private final Publisher publisher;

    /** Throws {@link ClusterException} when the line's topics do not exist. */
    public ContourSender(Cluster cluster) {
        topic = cluster.topics().contours();
        cluster.partitions(topic);
        try (GalleryLog log = new GalleryLog(cluster)) {
            minRevision = log.minRevision();
        }
        events = EventWriter.of(Codecs.CONTOUR, topic, cluster.registry());
        publisher = new Publisher(cluster.contourProducer());
    }

    /** Starts the write. A failure is thrown by this call or a later one. */
    public void send(Shape shape) {
        send(shape, null);
    }

    void send(Shape shape, @Nullable SendMark mark) {
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, shape.id().getBytes(UTF_8), events.write(Contour.of(shape, minRevision)));
        if (mark != null) {
            mark.putOn(record);
        }
        publisher.publish(record, "cannot send " + shape.id());
    }

    /** Blocks until the broker has everything. */
    public void flush() {
        publisher.flush();
    }

    void check() {
        publisher.check();
    }

    @Override
    public void close() {
        publisher.close();
    }
}
