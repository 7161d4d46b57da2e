package dev.shapeline.line.sorting;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import org.jspecify.annotations.Nullable;

/** Watches the service work. Calls come from the service's own threads, and must not block. */
public interface Observer {
    Observer NONE = new Observer() {};

    /**
     * A contour has been answered.
     *
     * @param entry the first candidate
     * @param latencyMicros since the timestamp of the contour's record
     */
    default void answered(Shape query, Answer answer, @Nullable Shape entry, long latencyMicros) {}

    /** Another revision has taken effect. */
    default void galleryChanged(long revision, Gallery gallery) {}
}
