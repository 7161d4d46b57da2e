package dev.shapeline.line.web.page.change;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a {@link Plan} comes to on one revision.
 *
 * @param note for the gallery's history
 * @param warnings what is allowed, but may be a mistake
 */
public record Change(String note, List<? extends GalleryEvent.Step> steps, List<String> warnings) {
    /** The gallery as the log will have it, by the same fold. */
    GalleryState after(GalleryState now) {
        GalleryFold fold = new GalleryFold();
        Stream.concat(fold.state().stepsTo(now).stream(), steps.stream())
                .forEach(step -> fold.apply(new GalleryEvent(step, null, null), now.revision(), 0));
        return fold.state();
    }

    /** The entries that it adds or replaces. */
    public List<Shape> taught() {
        return steps.stream()
                .filter(GalleryEvent.Teach.class::isInstance)
                .map(step -> ((GalleryEvent.Teach) step).entry())
                .toList();
    }
}
