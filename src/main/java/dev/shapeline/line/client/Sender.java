package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.settings.RecordLimits;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Publishes contours, for commands and links alike. It outlives a failed write. Safe on any thread. */
public final class Sender implements AutoCloseable {
    /** Room for the key, the header and Kafka's framing. */
    private static final int ENVELOPE_BYTES = 8 << 10;

    private final Topic<byte[], Contour> topic;
    private final int mostBytes;
    private final GalleryLog gallery;
    private final KafkaProducer<byte[], byte[]> producer;

    /** Throws {@link ClusterException} when the line's topics do not exist. */
    public Sender(Cluster cluster) {
        cluster.partitions(cluster.topics().contours().name());
        topic = cluster.topics().contours().register();
        mostBytes = RecordLimits.of(cluster.settings()).input() - ENVELOPE_BYTES;
        gallery = new GalleryLog(cluster);
        producer = cluster.contourProducer();
    }

    /** Asks the brokers for the gallery's revision, and so throws {@link ClusterException} while they are away. */
    public Sending begin() {
        return begin(UUID.randomUUID().toString());
    }

    /** The same, under a tag of the caller's. */
    public Sending begin(String tag) {
        synchronized (gallery) {
            try {
                return new Sending(tag, gallery.minRevision());
            } catch (KafkaException e) {
                throw new ClusterException("cannot read the gallery's revision", e);
            }
        }
    }

    /** Encodes and packs a contour, and finds the topic's leaders, as for sending. It sends nothing. */
    public void warmUp(Contour contour) {
        MemoryRecords.withRecords(Compression.zstd().build(), new SimpleRecord(value(contour)));
        producer.partitionsFor(topic.name());
    }

    /** Contours that share a tag, and are decided with every change made before it began. Use it from one thread. */
    public final class Sending {
        private final String tag;
        private final long minRevision;
        private final AtomicReference<ClusterException> failure = new AtomicReference<>();

        private Sending(String tag, long minRevision) {
            this.tag = tag;
            this.minRevision = minRevision;
        }

        public long minRevision() {
            return minRevision;
        }

        SendMark mark(long index) {
            return new SendMark(tag, index);
        }

        /**
         * Starts a write, blocking only while the producer's buffer is full. {@code index} tells the contour from the
         * others here, and {@code failed} hears if it is not written.
         */
        public void send(Contour contour, long index, Consumer<ClusterException> failed) {
            send(contour, index, false, failed);
        }

        /** Sends a contour of unknown age: it is answered, and its result goes out late. A failure ends the sending. */
        public void sendPassed(Contour contour, long index) {
            send(contour, index, true, lost -> {});
            check();
        }

        private void send(Contour contour, long index, boolean passed, Consumer<ClusterException> failed) {
            String id = contour.shape().id();
            ProducerRecord<byte[], byte[]> record =
                    new ProducerRecord<>(topic.name(), key(contour.shape()), value(contour.needing(minRevision)));
            mark(index).putOn(record);
            if (passed) {
                CarriedHeaders.markPassed(record.headers());
            }
            var unused = producer.send(record, (written, fault) -> {
                if (fault != null) {
                    ClusterException lost = new ClusterException("cannot send " + id, fault);
                    failure.compareAndSet(null, lost);
                    failed.accept(lost);
                }
            });
        }

        /** The same, where a failure ends the sending: it is thrown by this call or a later one. */
        public void send(Contour contour, long index) {
            send(contour, index, lost -> {});
            check();
        }

        /** Blocks until the broker has everything, or throws the first failure. */
        public void flush() {
            producer.flush();
            check();
        }

        void check() {
            ClusterException first = failure.get();
            if (first != null) {
                throw first;
            }
        }
    }

    /** Without a trigger, a gate has only the order to tell parts by, and one key for each camera keeps that. */
    public static byte[] key(Shape shape) {
        return (shape.capture().trigger() == null ? requireNonNullElse(Recipes.cameraOf(shape), "") : shape.id())
                .getBytes(UTF_8);
    }

    /** A contour that is too large for a record goes without its outline, and so is answered INVALID. */
    private byte[] value(Contour contour) {
        byte[] value = topic.write(contour);
        if (value.length <= mostBytes) {
            return value;
        }
        Shape shape = contour.shape();
        return topic.write(new Contour(
                shape.withRings(Ring.of(), List.of())
                        .withCapture(shape.capture().bare()),
                contour.minGalleryRevision(),
                "it takes " + value.length + " bytes, and a record has room for " + mostBytes + ": send fewer points"));
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
        // A question to brokers that are gone must not hold up the end.
        var unused = CompletableFuture.runAsync(() -> {
            synchronized (gallery) {
                gallery.close();
            }
        });
    }
}
