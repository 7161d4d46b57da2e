package dev.shapeline.core.geometry;

import org.jspecify.annotations.Nullable;

/**
 * The facts of a shape that count only on a gallery entry.
 *
 * @param tolerance the largest deviation allowed: in mm when the entry has {@code mmPerUnit}, else in its units
 * @param rejectFlipped whether a part that fits only as a mirror image is turned away
 * @param flippedLabel the label for a part that fits only as a mirror image, instead of the entry's own
 * @param pickPoint where a robot should grip the part, in the entry's coordinates
 */
public record Teaching(
        @Nullable Double tolerance,
        boolean rejectFlipped,
        @Nullable String flippedLabel,
        @Nullable Point pickPoint) {
    public static final Teaching NONE = new Teaching(null, false, null, null);

    public Teaching withTolerance(@Nullable Double value) {
        return new Teaching(value, rejectFlipped, flippedLabel, pickPoint);
    }
}
