package dev.shapeline.line.event;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Capture;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An event of the match topic. It holds no reading of the service's clock, so a replay compares equal.
 *
 * @param settings the {@code MatchSettings.text()} that decided
 * @param camera see {@link Recipes#cameraOf}
 */
public record MatchEvent(
        Answer answer,
        Capture capture,
        Source source,
        long galleryRevision,
        String settings,
        @Nullable String camera) {

    /** The answer to a contour, with what is passed through from it. */
    public static MatchEvent of(Answer answer, Contour contour, Source source, long galleryRevision, String settings) {
        return new MatchEvent(
                answer,
                contour.shape().capture(),
                source,
                galleryRevision,
                settings,
                Recipes.cameraOf(contour.shape()));
    }

    /** The fields beside the answer, under their names in the schema, for printing as JSON. */
    public Map<String, Object> extras() {
        Map<String, Object> extras = capture.fields();
        if (camera != null) {
            extras.put("camera", camera);
        }

        extras.put(
                "source",
                new TreeMap<>(Map.<String, Object>of(
                        "topic", source.topic(), "partition", source.partition(), "offset", source.offset())));
        extras.put("galleryRevision", galleryRevision);
        extras.put("settings", settings);
        return extras;
    }
}
