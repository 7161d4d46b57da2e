package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes steps to the gallery log as one batch, which takes effect whole or not at all. */
final class GalleryWriter {
    private GalleryWriter() {}

    /**
     * Returns the batch's id once the broker has all of it. Whether it took effect, only the log says.
     *
     * @param baseRevision the only revision on which it may take effect, if there is such a limit
     */
    static String append(
            Cluster cluster, List<? extends GalleryEvent.Step> steps, @Nullable Long baseRevision, String note) {
        Topic<byte[], GalleryEvent> topic = cluster.topics().gallery().register();
        String batch = UUID.randomUUID().toString();
        List<GalleryEvent> events = GalleryEvent.batch(batch, steps, baseRevision, note);
        try (Publisher publisher = new Publisher(cluster)) {
            for (int i = 0; i < steps.size(); i++) {
                boolean last = i == steps.size() - 1;
                if (last) {
                    // The last step makes the batch count, so it waits until all the others are safe.
                    publisher.flush();
                }
                GalleryEvent event = events.get(i);
                publisher.publish(
                        new ProducerRecord<>(topic.name(), 0, batch.getBytes(UTF_8), topic.write(event)),
                        (last ? "the change was not confirmed" : "the gallery is unchanged") + ": cannot write "
                                + (event.step() instanceof GalleryEvent.Teach teach
                                        ? "the entry " + teach.entry().id()
                                        : "a step"));
            }
            publisher.flush();
        }
        return batch;
    }

    /** Writes so many records that each say that one was lost, and why that is known. */
    static void fillGap(Cluster cluster, long records, String evidence) {
        Topic<byte[], GalleryEvent> topic = cluster.topics().gallery();
        try (Publisher publisher = new Publisher(cluster)) {
            for (long i = 0; i < records; i++) {
                GalleryEvent gap =
                        new GalleryEvent(new GalleryEvent.Unreadable(evidence, true), null, i == 0 ? evidence : null);
                publisher.publish(
                        topic.record("lost".getBytes(UTF_8), gap),
                        "the gallery log has lost its last changes, and that cannot be noted in " + topic);
            }
            publisher.flush();
        }
    }
}
