package dev.shapeline.api;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The matcher of {@code shapeline match}, in your own process and with no Kafka. It is immutable, and any number of
 * threads may share one.
 *
 * <pre>{@code
 * ShapeMatcher matcher = ShapeMatcher.of(Lesson.of(Path.of("examples/photos/taught")));
 * for (Answer answer : matcher.match(Photo.of(Path.of("examples/photos/scene.jpg")))) {
 *     System.out.println(answer.matchedLabel().orElse("turned away"));
 * }
 * }</pre>
 *
 * <p>It judges each outline by itself. Deciding one part from several frames or cameras takes a line.
 */
public final class ShapeMatcher {
    private static final Source NOWHERE = new Source("", -1, -1);

    private final GalleryState gallery;
    private final Pipeline pipeline;
    private final List<String> warnings;

    private ShapeMatcher(GalleryState gallery, Pipeline pipeline, List<String> warnings) {
        this.gallery = gallery;
        this.pipeline = pipeline;
        this.warnings = List.copyOf(warnings);
    }

    /**
     * {@return a matcher for rigid parts}
     *
     * @param taught usually a {@link Lesson}
     */
    public static ShapeMatcher of(Change taught) {
        return of(taught, Map.of());
    }

    /**
     * {@return a matcher with settings}
     *
     * @param taught usually a {@link Lesson}
     * @param settings matching flags of {@code shapeline match} without their dashes, as in {@code Map.of("profile", "organic")}
     */
    public static ShapeMatcher of(Change taught, Map<String, String> settings) {
        return new ShapeMatcher(GalleryState.EMPTY, new Pipeline(MatchSettings.of(settings)), List.of()).with(taught);
    }

    /**
     * {@return a matcher that has had a further change} This one stays as it is.
     *
     * @param change what to teach or forget
     */
    public ShapeMatcher with(Change change) {
        var made = Inputs.checked(() -> change.plan.on(Plan.Line.of(gallery, pipeline.settings())));
        GalleryState after = made.after(gallery);
        List<String> said = Collections.synchronizedList(new ArrayList<>(made.warnings()));
        return new ShapeMatcher(after, new GalleryIndexer(pipeline, said::add).index(after), said);
    }

    /** {@return what a person should be told of the last change, such as a sample that was left out} */
    public List<String> warnings() {
        return warnings;
    }

    /**
     * {@return the answer for one outline}
     *
     * @param outline what the camera saw
     */
    public Answer match(Outline outline) {
        return match(outline.contour);
    }

    /**
     * {@return an answer for each part in a photo}
     *
     * @param photo is traced on this thread
     */
    public List<Answer> match(Photo photo) {
        return Inputs.checked(() -> photo.trace(gallery, null)).stream()
                .map(this::match)
                .toList();
    }

    private Answer match(Contour contour) {
        return new Answer(MatchEvent.of(
                pipeline.decide(contour.shape(), contour.defect()),
                contour,
                NOWHERE,
                Pipeline.UNPUBLISHED,
                pipeline.settingsText()));
    }
}
