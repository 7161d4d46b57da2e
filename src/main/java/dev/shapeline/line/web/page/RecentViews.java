package dev.shapeline.line.web.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.SceneOverlay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The contours that were answered as views: for the pictures of their parts, and as each camera's latest frame. */
final class RecentViews {
    /** 16 MB, or some twenty seconds of a belt with five parts in view. */
    private static final int MOST_POINTS = 1_000_000;

    /** What a contour takes beside its points, counted in points. */
    private static final int OVERHEAD = 50;

    private static final int MOST_CAMERAS = 8;
    private static final int MOST_IN_FRAME = 200;

    /** About the width of the page's panel. */
    private static final int SIDE = 560;

    private record Place(int partition, long offset) {}

    private record Marked(Shape contour, Answer answer) {}

    /** A camera's latest whole frame, and the one that is coming in. */
    private record Frames(ImageSize size, List<Marked> whole, List<Marked> coming) {}

    /** Old contours make room for new ones, however often they were asked for. */
    private final Map<Place, Shape> contours = new ConcurrentHashMap<>();

    private final Queue<Place> oldestFirst = new ConcurrentLinkedQueue<>();
    private final AtomicLong points = new AtomicLong();
    private final Map<String, Frames> cameras = new ConcurrentHashMap<>();

    void add(MatchEvent view, Shape contour) {
        Place place = new Place(view.source().partition(), view.source().offset());
        if (contours.putIfAbsent(place, contour) == null) {
            oldestFirst.add(place);
            points.addAndGet(weight(contour));
        }
        while (points.get() > MOST_POINTS && !oldestFirst.isEmpty()) {
            Optional.ofNullable(oldestFirst.poll())
                    .map(contours::remove)
                    .ifPresent(old -> points.addAndGet(-weight(old)));
        }
        String camera = requireNonNullElse(view.camera(), "");
        if (cameras.size() < MOST_CAMERAS || cameras.containsKey(camera)) {
            cameras.compute(camera, (name, before) -> next(before, new Marked(contour, view.answer())));
        }
    }

    private static long weight(Shape contour) {
        return OVERHEAD
                + (long) contour.outline().size()
                + contour.holes().stream().mapToLong(Ring::size).sum();
    }

    /** An empty frame does not state its size. */
    private static @Nullable Frames next(@Nullable Frames before, Marked marked) {
        ImageSize size = marked.contour().frame() != null || before == null
                ? marked.contour().frame()
                : before.size();
        if (size == null || size.width() <= 0 || size.height() <= 0) {
            return before;
        }
        Capture capture = marked.contour().capture();
        List<Marked> whole = before == null ? List.of() : before.whole();
        List<Marked> coming = new ArrayList<>(before == null ? List.of() : before.coming());
        if (!coming.isEmpty() && !occasion(coming.get(0)).equals(occasion(marked))) {
            whole = List.copyOf(coming);
            coming.clear();
        }
        if (coming.size() < MOST_IN_FRAME) {
            coming.add(marked);
        }
        Integer parts = capture.parts();
        return (parts == null ? capture.trigger() != null : coming.size() >= parts)
                ? new Frames(size, coming, List.of())
                : new Frames(size, whole, coming);
    }

    private static String occasion(Marked marked) {
        Capture capture = marked.contour().capture();
        return capture.trigger() != null ? "trigger " + capture.trigger() : "frame " + capture.frameNumber();
    }

    /** Null when another instance has answered it, or it has made room for others. */
    @Nullable
    Shape contour(Part.Seen seen) {
        return contours.get(new Place(seen.partition(), seen.offset()));
    }

    boolean hasFrames() {
        return !cameras.isEmpty();
    }

    /** Draws each camera's latest frame. Only outlines reach the line, so there is no photo under them. */
    void frames(ArrayNode list) {
        new TreeMap<>(cameras).forEach((camera, frames) -> {
            SceneOverlay scene = new SceneOverlay(frames.size(), SIDE);
            frames.whole().forEach(marked -> scene.part(marked.contour(), marked.answer()));
            list.addObject()
                    .put("camera", Markup.name(camera, Limits.NAME))
                    .put(
                            "occasion",
                            frames.whole().isEmpty()
                                    ? null
                                    : Markup.name(occasion(frames.whole().get(0)), Limits.NAME))
                    .put("picture", scene.bare());
        });
    }
}
