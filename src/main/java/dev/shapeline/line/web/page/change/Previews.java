package dev.shapeline.line.web.page.change;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.client.GalleryWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.support.OrderedPool;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * Tries changes, and publishes nothing but what it has tried, on the revision that it tried it on. All work is done for the
 * calling thread, on one core. Safe to share between threads.
 */
public final class Previews {
    /** For each of a preview's two comparisons. */
    private static final Duration TIME = Duration.ofSeconds(8);

    /** After this, the recent parts are others. */
    private static final Duration VALID = Duration.ofMinutes(15);

    private static final int MOST_HELD = 4;

    /** What a change would do. {@code key} publishes it. */
    public record Preview(String key, Change change, Differences recent, Differences samples) {}

    /** The preview no longer holds, and nothing was changed. */
    public static final class StaleException extends RuntimeException {
        private static final long serialVersionUID = 1;

        StaleException(String why) {
            super(why + ", so nothing was published");
        }
    }

    private record Tried(long baseRevision, Change change) {}

    private final Cluster cluster;
    private final Cache<String, Tried> tried =
            Caffeine.newBuilder().maximumSize(MOST_HELD).expireAfterWrite(VALID).build();

    public Previews(Cluster cluster) {
        this.cluster = cluster;
    }

    /**
     * Decides the recent parts and the taught samples with and without a change.
     *
     * @param running the service's pipeline, for its settings and its index
     * @throws IllegalArgumentException saying why the change cannot be made
     */
    public Preview preview(Plan plan, Pipeline running) {
        return OrderedPool.confine(1, () -> {
            try (GalleryLog log = new GalleryLog(cluster)) {
                return preview(plan, running, log.latest());
            }
        });
    }

    private Preview preview(Plan plan, Pipeline running, GalleryState now) {
        List<String> leftOut = new CopyOnWriteArrayList<>();
        GalleryIndexer indexer = new GalleryIndexer(running, leftOut::add);
        Pipeline before = indexer.index(now);
        Change planned = plan.on(new Plan.Line(cluster, now, before));
        GalleryState next = planned.after(now);
        if (now.stepsTo(next).isEmpty()) {
            throw new IllegalArgumentException("the line is like that already");
        }
        leftOut.clear();
        Pipeline after = indexer.index(next);
        Change change = new Change(
                planned.note(),
                planned.steps(),
                Stream.concat(leftOut.stream(), planned.warnings().stream()).toList());
        Preview preview = new Preview(
                UUID.randomUUID().toString(),
                change,
                Differences.of(PastContours.latest(cluster), before, after, TIME),
                Differences.of(SampleParts.of(change, before.gallery(), after.gallery()), before, after, TIME));
        tried.put(preview.key(), new Tried(now.revision(), change));
        return preview;
    }

    /**
     * Publishes a preview's change, once, and returns the new revision.
     *
     * @throws StaleException when the preview is too old, or the gallery has changed since
     */
    public long publish(String key) {
        Tried one = tried.asMap().remove(key);
        if (one == null) {
            throw new StaleException("the preview has expired");
        }
        return new GalleryWriter(cluster)
                .writeAt(one.baseRevision(), one.change().steps(), one.change().note() + " (from the page)")
                .orElseThrow(() -> new StaleException("the gallery has changed since the preview"));
    }
}
