package dev.shapeline.line.event;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.render.json.PartJson;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An event of the match topic, which answers a contour, or of the part topic, which decides a part. It holds no reading of the service's clock, so a replay compares equal.
 *
 * @param settings the {@code MatchSettings.text()} that decided
 * @param camera see {@link Recipes#cameraOf}
 * @param viewOf on the match topic: the station or followed camera of whose part the contour is only one view
 * @param deadLetter on the part topic: why the part's contour got no answer
 * @param part on the part topic; null for a contour that is a part by itself
 */
public record MatchEvent(
        Answer answer,
        Capture capture,
        Source source,
        long galleryRevision,
        String settings,
        @Nullable String camera,
        @Nullable String viewOf,
        DeadLetter.@Nullable Cause deadLetter,
        @Nullable Part part) {

    /** Of a contour that is a part by itself. */
    public MatchEvent(
            Answer answer,
            Capture capture,
            Source source,
            long galleryRevision,
            String settings,
            @Nullable String camera) {
        this(answer, capture, source, galleryRevision, settings, camera, null, null, null);
    }

    /** The decision on a part that was seen more than once. */
    public static MatchEvent of(Joined part, String contourTopic, long galleryRevision, String settings) {
        Source source = new Source(
                contourTopic, part.source().partition(), part.source().offset());
        return new MatchEvent(
                part.answer(),
                part.capture(),
                source,
                galleryRevision,
                settings,
                part.camera(),
                null,
                null,
                part.part());
    }

    /** Where the contour is that its pose and flaws are of. */
    public Source shown() {
        return part == null || part.sightings().isEmpty()
                ? source
                : new Source(
                        source.topic(),
                        part.sightings().get(0).partition(),
                        part.sightings().get(0).offset());
    }

    /** The part whose contour got a dead letter. */
    public static MatchEvent of(DeadLetter letter) {
        Capture capture = Capture.of(letter.attributes());
        return new MatchEvent(
                Answer.refusal(requireNonNullElse(letter.id(), ""), Verdict.INVALID, Cause.UNUSABLE, letter.reason()),
                capture,
                letter.source(),
                Pipeline.UNPUBLISHED,
                "",
                capture.camera(),
                null,
                letter.cause(),
                null);
    }

    /** The dead letter that it stands for, if it does, without the contour's bytes. */
    public @Nullable DeadLetter letter() {
        return deadLetter == null
                ? null
                : new DeadLetter(
                        source,
                        deadLetter,
                        String.valueOf(answer.reason()),
                        answer.id().isEmpty() ? null : answer.id(),
                        capture.attributes(),
                        null,
                        false);
    }

    /** The same as one view of a part, on which no gate may act. */
    public MatchEvent asViewOf(String whole) {
        return new MatchEvent(
                answer.in(answer.recipe(), 0), capture, source, galleryRevision, settings, camera, whole, null, null);
    }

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
        if (part != null) {
            extras.putAll(PartJson.extras(part, answer));
        }
        if (viewOf != null) {
            extras.put("viewOf", viewOf);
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
