package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.settings.RecordLimits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Publishes contours for senders that come and go while the line runs. Unlike a {@link ContourSender} it follows the
 * gallery, and outlives a failed write. Safe on any thread.
 */
public final class Intake implements AutoCloseable {
    /** Room for the key, the header and Kafka's framing. */
    private static final int ENVELOPE_BYTES = 8 << 10;

    private final String topic;
    private final int mostBytes;
    private final GalleryLog gallery;
    private final EventWriter<Contour> events;
    private final KafkaProducer<byte[], byte[]> producer;

    /** Throws {@link ClusterException} when the line's topics do not exist. */
    public Intake(Cluster cluster) {
        topic = cluster.topics().contours();
        cluster.partitions(topic);
        mostBytes = RecordLimits.of(cluster.settings()).input() - ENVELOPE_BYTES;
        events = EventWriter.of(Codecs.CONTOUR, topic, cluster.registry());
        gallery = new GalleryLog(cluster);
        producer = cluster.contourProducer();
    }

    /** Asks the brokers for a revision that covers every change made so far. */
    public long minRevision() {
        synchronized (gallery) {
            try {
                return gallery.minRevision();
            } catch (KafkaException e) {
                throw new ClusterException("cannot read the gallery's revision", e);
            }
        }
    }

    /** Starts a write. A contour that is too large for a record goes without its outline, and so is answered INVALID. */
    public Future<RecordMetadata> submit(
            Contour contour, long minRevision, @Nullable SendMark mark, Callback whenWritten) {
        byte[] value = events.write(contour.needing(minRevision));
        if (value.length > mostBytes) {
            Shape bare = contour.shape()
                    .withRings(Ring.of(), List.of())
                    .withCapture(contour.shape().capture().bare());
            String defect = "it takes " + value.length + " bytes, and a record has room for " + mostBytes
                    + ": send fewer points";
            value = events.write(new Contour(bare, minRevision, defect));
        }
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, key(contour).getBytes(UTF_8), value);
        if (mark != null) {
            mark.putOn(record);
        }
        return producer.send(record, whenWritten);
    }

    /** Writes the contours at the chosen indexes, each marked with its own, and blocks until the broker has them all. */
    public void submit(List<Contour> contours, List<Integer> chosen, long minRevision, String tag) {
        List<Future<RecordMetadata>> writes = chosen.stream()
                .map(i -> submit(contours.get(i), minRevision, new SendMark(tag, i), (written, fault) -> {}))
                .toList();
        writes.forEach(write -> Cluster.get(write, "cannot write to " + topic));
    }

    /** Without a trigger, a gate has only the order to tell parts by, and one key for each camera keeps that. */
    private static String key(Contour contour) {
        return contour.shape().capture().trigger() != null
                ? contour.shape().id()
                : requireNonNullElse(Recipes.cameraOf(contour.shape()), "");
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
