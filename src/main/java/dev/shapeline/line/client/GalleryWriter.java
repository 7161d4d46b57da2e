package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryEvent.Batch;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryFold.Change;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.TopicSetup;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Changes the gallery. Each call writes one batch, which takes effect whole or not at all, and returns the new revision
 * once it has read the batch back from the log.
 */
public final class GalleryWriter {
    private final Cluster cluster;

    public GalleryWriter(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Adds or replaces entries, and installs a model if one is given. At least one of the two must be there. */
    public long teach(List<Shape> entries, byte @Nullable [] model, String note) {
        new TopicSetup(cluster).gallery();
        List<Step> steps = new ArrayList<>();
        entries.forEach(entry -> steps.add(new Teach(entry)));
        if (model != null) {
            steps.add(new SetModel(ByteBuffer.wrap(model)));
        }
        return write(steps, note);
    }

    /** Writes any steps, of which there is at least one, unless the gallery is in doubt. */
    public long write(List<? extends Step> steps, String note) {
        try (GalleryLog log = new GalleryLog(cluster)) {
            log.latest();
            return confirm(append(steps, null, note), log, "the change did not take effect");
        }
    }

    /** Writes steps that take effect only on one revision. Empty when another change has got in first. */
    public OptionalLong writeAt(long baseRevision, List<? extends Step> steps, String note) {
        try (GalleryLog log = new GalleryLog(cluster)) {
            log.latest();
            return revisionOf(append(steps, baseRevision, note), log);
        }
    }

    /**
     * Writes the steps that a plan makes for the present gallery, unless that changes in between. If there are none, it
     * returns the present revision.
     *
     * @throws ClusterException when another writer got in between
     */
    public long change(Function<GalleryState, List<? extends Step>> plan, String note) {
        try (GalleryLog log = new GalleryLog(cluster)) {
            return change(log, plan, note);
        }
    }

    private long change(GalleryLog log, Function<GalleryState, List<? extends Step>> plan, String note) {
        GalleryState now = log.latest();
        List<? extends Step> steps = plan.apply(now);
        return steps.isEmpty()
                ? now.revision()
                : confirm(
                        append(steps, now.revision(), note),
                        log,
                        "someone else changed the gallery meanwhile, so nothing was changed");
    }

    /**
     * Makes the gallery what it was at a revision, as a new change. If it is that already, nothing is written and the
     * present revision is returned. A gallery in doubt is written out whole, which ends the doubt for every reader.
     *
     * @throws ClusterException when there is no such revision, or another writer got in between
     */
    public long rollback(long revision, String note) {
        try (GalleryLog log = new GalleryLog(cluster)) {
            GalleryState wanted = log.readableAt(revision);
            if (log.doubt().isPresent()) {
                List<Step> whole = new ArrayList<>(List.of(new GalleryEvent.Clear()));
                whole.addAll(new GalleryFold().state().stepsTo(wanted));
                return confirm(append(whole, null, note), log, "the rollback did not take effect");
            }
            return change(log, now -> now.stepsTo(wanted), note);
        }
    }

    private record Written(String batch, long last) {}

    private Written append(List<? extends Step> steps, @Nullable Long baseRevision, String note) {
        String topic = cluster.topics().gallery();
        EventWriter<GalleryEvent> events = EventWriter.of(Codecs.GALLERY, topic, cluster.registry());
        String batch = UUID.randomUUID().toString();
        byte[] key = batch.getBytes(UTF_8);
        IntFunction<ProducerRecord<byte[], byte[]>> record = i -> new ProducerRecord<>(
                topic,
                0,
                key,
                events.write(new GalleryEvent(
                        steps.get(i),
                        new Batch(batch, i, steps.size(), baseRevision),
                        i == steps.size() - 1 ? note : null)));
        try (Publisher publisher = new Publisher(cluster)) {
            for (int i = 0; i < steps.size() - 1; i++) {
                publisher.publish(record.apply(i), "the gallery is unchanged: cannot write " + name(steps.get(i)));
            }
            // The last step makes the batch count, so it waits until all the others are safe.
            publisher.flush();
            int last = steps.size() - 1;
            publisher.publish(
                    record.apply(last), "the change was not confirmed: cannot write " + name(steps.get(last)));
            publisher.flush();
            return new Written(batch, publisher.offsets().getMax());
        }
    }

    private static String name(Step step) {
        return step instanceof Teach teach ? "the entry " + teach.entry().id() : "a step";
    }

    private static long confirm(Written written, GalleryLog log, String otherwise) {
        return revisionOf(written, log).orElseThrow(() -> new ClusterException(otherwise));
    }

    private static OptionalLong revisionOf(Written written, GalleryLog log) {
        log.readTo(written.last() + 1);
        return log.history().stream()
                .filter(change -> written.batch().equals(change.batch()))
                .mapToLong(Change::revision)
                .findFirst();
    }
}
