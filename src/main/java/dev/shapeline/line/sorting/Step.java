package dev.shapeline.line.sorting;

import dev.shapeline.line.event.Contour;
import org.jspecify.annotations.Nullable;

/** What one node hands to the next: exactly one for each record of the contour topic. */
sealed interface Step<T> {
    Received received();

    /** The record has passed every stage so far, and the last has made this of it. */
    record Passed<T>(Received received, Contour contour, T result) implements Step<T> {}

    /** The record gets a dead letter, and the later stages pass it by. {@code contour} is null unless it was decoded. */
    record Refused<T>(Received received, @Nullable Contour contour, Refusal refusal) implements Step<T> {}
}
