package dev.shapeline.line.web.page.change;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Preview;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.support.OrderedPool;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The previews that the page has shown, of which any may be published, once. Safe to share between threads. */
public final class Previews {
    /** After this, the recent parts are others. */
    private static final Duration VALID = Duration.ofMinutes(15);

    /** Bounds on what is held, past which the oldest goes: previews, and the points of their entries, at 16 bytes each. */
    private static final int MOST_HELD = 200;

    private static final long MOST_POINTS = 2_000_000;

    /** What a change would do. {@code key} publishes it. */
    public record Shown(String key, Preview preview) {}

    private record Held(String key, Review review, long since, long points) {}

    private final GalleryClient gallery;
    private final Deque<Held> held = new ArrayDeque<>();

    public Previews(Cluster cluster) {
        gallery = GalleryClient.of(cluster);
    }

    /**
     * Tries a plan for the calling thread, on one core.
     *
     * @param running the service's pipeline, for its settings and its index
     * @throws IllegalArgumentException saying why the change cannot be made
     */
    public Shown preview(Plan plan, Pipeline running) {
        Preview preview = OrderedPool.confine(1, () -> gallery.preview(plan, running));
        if (preview.review().changesNothing()) {
            throw new IllegalArgumentException("the line is like that already");
        }
        return new Shown(hold(preview.review()), preview);
    }

    /**
     * Publishes a preview's change, and returns the new revision.
     *
     * @throws GalleryClient.StaleException when the preview is too old, or the gallery has changed since
     */
    public long publish(String key) {
        Review review = take(key);
        return gallery.apply(review, review.change().note() + " (from the page)");
    }

    private synchronized String hold(Review review) {
        long points = review.change().taught().stream()
                .flatMap(entry -> Stream.concat(Stream.of(entry.outline()), entry.holes().stream()))
                .mapToLong(Ring::size)
                .sum();
        while (!held.isEmpty()
                && (held.size() >= MOST_HELD
                        || points + held.stream().mapToLong(Held::points).sum() > MOST_POINTS)) {
            held.removeFirst();
        }
        held.addLast(new Held(UUID.randomUUID().toString(), review, System.nanoTime(), points));
        return held.getLast().key();
    }

    private synchronized Review take(String key) {
        held.removeIf(one -> System.nanoTime() - one.since() > VALID.toNanos());
        Optional<Held> found =
                held.stream().filter(one -> one.key().equals(key)).findFirst();
        held.removeIf(one -> one.key().equals(key));
        return found.orElseThrow(() -> new GalleryClient.StaleException("the preview has expired"))
                .review();
    }
}
