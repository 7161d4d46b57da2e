package dev.shapeline.line.service;

import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out whether the gallery log has lost changes that parts were already sorted with, and puts the gallery in doubt if so. */
final class LostChanges {
    private static final Logger LOG = LoggerFactory.getLogger(LostChanges.class);

    /** Answers of each partition. More than one, since the last offsets may be transaction markers. */
    private static final int TAIL = 64;

    /** Ten times the largest gallery. An answer that is further ahead of the log is not from this line. */
    private static final long MOST_LOST = 10_000_000;

    /** A revision that has been in effect, with what is known of it in words, and the time of a contour that met it. It is {@code sure} if its loss was seen. */
    private record Witness(long revision, String details, long time, boolean sure) {}

    private LostChanges() {}

    /** {@code read} is how far this process had read the log when it saw it lose records, or 0. */
    static void mark(Cluster cluster, long read) {
        // Before the log's end, which another instance may be moving on.
        List<Witness> witnesses = lastAnswers(cluster);

        String log = cluster.topics().gallery().name();
        long end = Collections.max(cluster.ends(log).values());
        if (read > 0) {
            // Others may have written since, so the log's length need not show it.
            witnesses.add(new Witness(read, "", Long.MAX_VALUE, true));
        }
        witnesses.removeIf(
                witness -> !witness.sure() && (witness.revision() <= end || witness.revision() - end > MOST_LOST));
        if (witnesses.isEmpty()) {
            return;
        }
        if (end == 0) {
            // Nothing is sorted on a guess, and whoever deleted the topic is about to teach.
            LOG.warn("Parts have been sorted on this line, but {} is empty: teach again, or restore a backup", log);
            return;
        }
        long begun;
        try (TopicReader reader = new TopicReader(cluster, log)) {
            begun = reader.record(0, 0).map(ConsumerRecord::timestamp).orElse(0L);
        }
        witnesses.stream()
                // Those from before the log began are of a topic that was deleted.
                .filter(witness -> witness.time() >= begun)
                .max(Comparator.comparingLong(Witness::revision))
                .ifPresent(last -> GalleryClient.of(cluster)
                        .markLost(
                                Math.max(1, last.revision() - end),
                                "The line had reached revision " + last.revision() + last.details()));
    }

    private static List<Witness> lastAnswers(Cluster cluster) {
        List<Witness> witnesses = new ArrayList<>();
        Topics topics = cluster.topics();
        if (Collections.max(cluster.ends(topics.matches().name()).values()) == 0) {
            return witnesses;
        }
        try (TopicReader reader = new TopicReader(cluster, topics.matches())) {
            reader.readBack(
                    TAIL,
                    1,
                    record -> topics.matches()
                            .decode(record.value())
                            .filter(event -> event.source()
                                    .topic()
                                    .equals(topics.contours().name()))
                            .ifPresent(event -> witnesses.add(new Witness(
                                    event.galleryRevision(),
                                    event.answer().recipe() == null
                                            ? ""
                                            : ", with the recipe "
                                                    + event.answer().recipe(),
                                    CarriedHeaders.contourTimestamp(record),
                                    false))),
                    () -> true);
        } catch (TopicAuthorizationException forbidden) {
            LOG.warn(
                    "Cannot tell whether the gallery has lost changes, for want of the right to read {}",
                    topics.matches());
        }
        return witnesses;
    }
}
