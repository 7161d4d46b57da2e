package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dimension to take of every part of a label. Limits are in mm and degrees, or in the entry's units without a scale.
 *
 * @param at the places on the entry that say which features are meant
 */
public record Measure(
        String name,
        Kind kind,
        List<Point> at,
        @Nullable Double min,
        @Nullable Double max) {

    /** What is measured. */
    public enum Kind {
        /** Of the circle that fits the round edge at one place. */
        DIAMETER,
        /** Between two places: one well inside a hole stands for its centre, and one on an edge for that edge. */
        DISTANCE,
        /** Between the straight edges at two places, from 0 to 90 degrees. */
        ANGLE
    }

    public Measure {
        at = List.copyOf(at);
    }
}
