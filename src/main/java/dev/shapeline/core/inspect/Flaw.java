package dev.shapeline.core.inspect;

/**
 * One stretch or hole that is beyond its limit. {@code x, y} is its worst place, in query coordinates.
 *
 * @param size the deviation there or the width of the hole, in the units of the entry's tolerance, as {@code limit} is
 */
public record Flaw(Kind kind, double size, double limit, double x, double y) {

    /** What is wrong. */
    public enum Kind {
        /** A kind of a later version. */
        OTHER,
        EXTRA_MATERIAL,
        MISSING_MATERIAL,
        EXTRA_HOLE,
        MISSING_HOLE
    }
}
