package dev.shapeline.core.part.gather;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.View;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A contour that is only one view of a part, cut down to what the part's decision needs.
 *
 * @param key the same for all sightings that may be of one part
 * @param whole the station
 */
public record Sighting(String key, String whole, Place place, long revision, View view) {
    /**
     * Where and when a contour has reached the line. Off a line, the offset is a running number.
     *
     * @param time in milliseconds since 1970
     */
    public record Place(int partition, long offset, long time) {}

    /** Null for a contour that is a part by itself. {@code answer} is the pipeline's to {@code query}, with its bin. */
    public static @Nullable Sighting of(Pipeline pipeline, Query query, Shape contour, Answer answer, Place place) {
        return View.Post.of(pipeline.gallery(), contour)
                .map(post ->
                        post.view(pipeline, query, contour, answer, place.time(), place.partition(), place.offset()))
                .map(view -> of(view, pipeline.revision()))
                .orElse(null);
    }

    static Sighting of(View view, long revision) {
        return new Sighting(
                view.key(), view.name(), new Place(view.partition(), view.offset(), view.time()), revision, view);
    }

    /** The same for a contour that could not be answered. It counts as a bad view. */
    public static @Nullable Sighting unanswered(Pipeline pipeline, Shape contour, String reason, Place place) {
        String id = contour.id().substring(0, Math.min(contour.id().length(), Limits.NAME));
        Map<String, String> attributes =
                new LinkedHashMap<>(contour.capture().bare().attributes());
        attributes.values().removeIf(value -> value.length() > Limits.NAME);
        return of(
                pipeline,
                new Query.Unusable(id, Cause.UNUSABLE, reason),
                contour.withCapture(new Capture(contour.capture().capturedAt(), attributes)),
                Answer.refusal(id, Verdict.INVALID, Cause.UNUSABLE, reason),
                place);
    }
}
