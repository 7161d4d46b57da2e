package dev.shapeline.core.part.gather;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.View;
import dev.shapeline.core.part.follow.Glimpse;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A contour that is only one view of a part, cut down to what the part's decision needs. It has either a view or a glimpse.
 *
 * @param key the same for all sightings that may be of one part
 * @param whole the station, or the followed camera
 */
public record Sighting(
        String key,
        String whole,
        Place place,
        long revision,
        @Nullable View view,
        @Nullable Glimpse glimpse) {
    /**
     * Where and when a contour has reached the line. Off a line, the offset is a running number.
     *
     * @param time in milliseconds since 1970
     */
    public record Place(int partition, long offset, long time) {}

    /**
     * Null for a contour that is a part by itself. A station's camera is never followed, since one view must give no bin.
     *
     * @param query the contour at any stage of the pipeline
     * @param answer the pipeline's, with its bin
     */
    public static @Nullable Sighting of(
            Pipeline pipeline, Supplier<Query> query, Shape contour, Answer answer, Place place) {
        View.Post post = View.Post.of(pipeline.gallery(), contour).orElse(null);
        if (post != null) {
            return of(
                    post.view(pipeline, query.get(), contour, answer, place.time(), place.partition(), place.offset()),
                    pipeline.revision());
        }
        String whole = wholeOf(pipeline.gallery(), contour);
        if (whole == null) {
            return null;
        }
        Part.Seen seen = Part.Seen.of(whole.isEmpty() ? null : whole, place.partition(), place.offset(), answer)
                .at(place.time());
        // No station has an empty name, so no station's key begins like this.
        return new Sighting(
                "\n" + whole,
                whole,
                place,
                pipeline.revision(),
                null,
                Glimpse.of(contour, answer, pipeline.gallery(), seen));
    }

    /** The {@link #whole} that a contour would be a sighting of. */
    public static @Nullable String wholeOf(Gallery gallery, Shape contour) {
        return View.Post.of(gallery, contour)
                .map(View.Post::name)
                .orElse(contour.capture().isFrame() ? cut(requireNonNullElse(Recipes.cameraOf(contour), "")) : null);
    }

    static Sighting of(View view, long revision) {
        return new Sighting(
                view.key(), view.name(), new Place(view.partition(), view.offset(), view.time()), revision, view, null);
    }

    /** The same for a contour that could not be answered. It counts as a bad view. */
    public static @Nullable Sighting unanswered(Pipeline pipeline, Shape contour, String reason, Place place) {
        String id = cut(contour.id());
        Map<String, String> attributes =
                new LinkedHashMap<>(contour.capture().bare().attributes());
        attributes.replaceAll((name, value) -> cut(value));
        return of(
                pipeline,
                () -> new Query.Unusable(id, Cause.UNUSABLE, reason),
                contour.withCapture(new Capture(contour.capture().capturedAt(), attributes)),
                Answer.refusal(id, Verdict.INVALID, Cause.UNUSABLE, reason),
                place);
    }

    private static String cut(String name) {
        return name.substring(0, Math.min(name.length(), Limits.NAME));
    }
}
