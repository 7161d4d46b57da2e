package dev.shapeline.api;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.part.gather.Gatherings;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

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
 * <p>{@code match} judges each outline by itself. {@code sort} decides each part from all its frames or cameras.
 */
public final class ShapeMatcher {
    private static final String NO_TOPIC = "";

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
        var made = Inputs.checked(() -> Review.of(change.plan, Plan.Line.of(gallery, pipeline.settings())))
                .change();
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

    /**
     * Decides each part once, as a line would: a station's views are joined, and parts are followed from frame to frame.
     *
     * @param outlines all that was seen, in its order. A view that is not among them is missing
     * @return the decisions, which have no deadline
     */
    public List<Decision> sort(Outline... outlines) {
        return sort(Stream.of(outlines).map(outline -> outline.contour));
    }

    /**
     * Decides each part in some photos once, as {@link #sort(Outline...)} does.
     *
     * @param photos such as one from each camera of a station, or the frames of a video
     * @return the decisions, which have no deadline
     */
    public List<Decision> sort(Photo... photos) {
        return Inputs.checked(() -> sort(Stream.of(photos).flatMap(photo -> photo.trace(gallery, null).stream())));
    }

    private List<Decision> sort(Stream<Contour> seen) {
        List<MatchEvent> parts = new ArrayList<>();
        Gatherings open = new Gatherings(
                (part, by) -> parts.add(MatchEvent.of(part, NO_TOPIC, Pipeline.UNPUBLISHED, pipeline.settingsText())));
        AtomicLong count = new AtomicLong();
        seen.forEachOrdered(contour -> {
            MatchEvent event = answer(contour, count.getAndIncrement());
            Sighting sighting = Sighting.of(
                    pipeline,
                    () -> pipeline.rectify(contour.shape(), contour.defect()),
                    contour.shape(),
                    event.answer(),
                    new Sighting.Place(0, event.source().offset(), 0));
            if (sighting == null) {
                parts.add(event);
            } else {
                open.see(sighting, 0);
            }
        });
        open.end();
        return parts.stream().map(Decision::timeless).toList();
    }

    private Answer match(Contour contour) {
        MatchEvent event = answer(contour, 0);
        String whole = Sighting.wholeOf(pipeline.gallery(), contour.shape());
        return new Answer(whole == null ? event : event.asViewOf(whole));
    }

    private MatchEvent answer(Contour contour, long number) {
        return MatchEvent.of(
                pipeline.decide(contour.shape(), contour.defect()),
                contour,
                new Source(NO_TOPIC, 0, number),
                Pipeline.UNPUBLISHED,
                pipeline.settingsText());
    }
}
