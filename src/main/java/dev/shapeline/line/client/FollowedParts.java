package dev.shapeline.line.client;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Follower;
import dev.shapeline.core.part.follow.Glimpse;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.MatchEvent;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Brings a sender of frames the decisions on its cameras' parts. No record says that the last of them is out, so it follows
 * the frames' answers as the line does, to know how many to wait for.
 */
final class FollowedParts implements Outcomes.Listener {
    private final Revision gallery;
    private final Consumer<Outcome> sink;
    private final Set<String> cameras = ConcurrentHashMap.newKeySet();
    private final Map<String, Camera> calibrations = new HashMap<>();
    private final Map<String, Follower> followers = new HashMap<>();
    private final Semaphore came = new Semaphore(0);
    private long expected;

    FollowedParts(Revision gallery, Consumer<Outcome> sink) {
        this.gallery = gallery;
        this.sink = sink;
    }

    /** Before a frame's contour is sent. */
    void sending(Shape contour) {
        cameras.add(cameraOf(contour));
    }

    /** In the order sent. */
    synchronized void answered(Shape contour, MatchEvent event) {
        String name = contour.camera();
        String json = name == null ? null : gallery.state().cameras().get(name);
        Glimpse glimpse = Glimpse.of(
                contour,
                event.answer(),
                id -> gallery.entry(id).orElse(null),
                json == null ? null : calibrations.computeIfAbsent(json, Camera::parse),
                Part.Seen.of(
                        event.camera(),
                        event.source().partition(),
                        event.source().offset(),
                        event.answer()));
        expected += followers
                .computeIfAbsent(cameraOf(contour), any -> new Follower())
                .see(glimpse)
                .size();
        expected -= came.drainPermits();
    }

    /**
     * Waits, once every frame is answered, until the parts have come or none has for a time. Fewer come when the line has
     * decided some of them by an earlier sender's frames.
     *
     * @return how many have not
     */
    synchronized long await(Duration patience) throws InterruptedException {
        followers.values().forEach(follower -> expected += follower.pause().size());
        while (expected > 0 && came.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            expected--;
        }
        return Math.max(0, expected);
    }

    @Override
    public void add(Outcome outcome) {
        MatchEvent event = outcome.event();
        Part part = event == null ? null : event.part();
        if (event != null
                && part != null
                && part.motion() != null
                && cameras.contains(requireNonNullElse(event.camera(), ""))) {
            sink.accept(outcome);
            came.release();
        }
    }

    @Override
    public void tick() {}

    private static String cameraOf(Shape contour) {
        return requireNonNullElse(Recipes.cameraOf(contour), "");
    }
}
