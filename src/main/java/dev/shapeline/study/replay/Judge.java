package dev.shapeline.study.replay;

import dev.shapeline.core.match.Matcher;
import dev.shapeline.line.sorting.IndexedGallery;

/**
 * All that decides a contour. Immutable.
 *
 * @param settings the text of the matcher's settings, as its answers are to carry it
 */
public record Judge(Matcher matcher, String settings, IndexedGallery gallery) {
    /** Stands for the revision of a gallery that is not in the log. */
    public static final long UNPUBLISHED = -1;
}
