package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a {@link Plan} comes to on one revision.
 *
 * @param note for the gallery's history
 * @param warnings what is allowed, but may be a mistake
 */
public record Change(String note, List<? extends GalleryEvent.Step> steps, List<String> warnings) {
    /** Follows the id in a warning about a shape that is not taught. */
    static final String LEFT_OUT = " is left out: ";

    private static final int MOST_WARNINGS = 10;

    public Change(String note, GalleryEvent.Step step) {
        this(note, List.of(step), List.of());
    }

    /** The same with further warnings. */
    public Change warning(Collection<String> more) {
        return new Change(
                note,
                steps,
                Stream.concat(warnings.stream(), more.stream()).distinct().toList());
    }

    /** As many warnings as anyone will read, and then a count of the rest. Whatever is left out of a lesson is always named. */
    public List<String> briefWarnings() {
        List<String> brief = new ArrayList<>();
        int others = 0;
        for (String warning : warnings) {
            if (warning.contains(LEFT_OUT) || ++others <= MOST_WARNINGS) {
                brief.add(warning);
            }
        }
        if (others > MOST_WARNINGS) {
            brief.add((others - MOST_WARNINGS) + " more such warnings are not shown");
        }
        return brief;
    }

    /** The gallery as the log will have it, by the same fold. It has no revision yet. */
    public GalleryState after(GalleryState now) {
        GalleryFold fold = new GalleryFold();
        Stream.concat(GalleryState.EMPTY.stepsTo(now).stream(), steps.stream())
                .forEach(step -> fold.apply(new GalleryEvent(step, null, null), Pipeline.UNPUBLISHED - 1, 0));
        return fold.state();
    }

    /** The entries that it adds or replaces. */
    public List<Shape> taught() {
        return steps(GalleryEvent.Teach.class).map(GalleryEvent.Teach::entry).toList();
    }

    <T extends GalleryEvent.Step> Stream<T> steps(Class<T> kind) {
        return steps.stream().filter(kind::isInstance).map(kind::cast);
    }
}
