package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Point;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        DIAMETER(1, "a round edge, or the middle of a round hole"),
        /** Between two places: one well inside a hole stands for its centre, and one on an edge for that edge. */
        DISTANCE(2, "two edges, corners or holes"),
        /** Between the straight edges at two places, from 0 to 90 degrees. */
        ANGLE(2, "two straight edges"),
        /** Half of a diameter. */
        RADIUS(1, "a round edge"),
        /** The greatest less the least radius, about the fitted centre. */
        ROUNDNESS(1, "a round edge, or the middle of a round hole"),
        /** Twice the distance between the centres of two round edges. */
        CONCENTRICITY(2, "two round edges"),
        /** The mean over a stretch of thread. */
        PITCH(2, Kind.THREAD),
        /** Across the crests, about the thread's own axis. */
        MAJOR_DIAMETER(2, Kind.THREAD),
        /** Across the roots. */
        MINOR_DIAMETER(2, Kind.THREAD),
        /** Where a tooth is as wide as a groove. */
        PITCH_DIAMETER(2, Kind.THREAD),
        /** The width of the narrowest straight band that holds the midline of a thread or a shank. */
        STRAIGHTNESS(2, Kind.STRETCH),
        /** Square to the midline of a stretch. */
        GREATEST_WIDTH(2, Kind.STRETCH),
        LEAST_WIDTH(2, Kind.STRETCH),
        /** From a head's bearing face to the farthest point of the tip. */
        LENGTH_UNDER_HEAD(2, "the underside of the head, and then the tip");

        private static final String THREAD = "both ends of a stretch of full thread, on its axis";
        private static final String STRETCH = "both ends of a stretch, on its axis";

        private final int points;
        private final String hint;

        Kind(int points, String hint) {
            this.points = points;
            this.hint = hint;
        }

        /** The kind that has this {@link #word}, in either case. */
        public static Optional<Kind> of(String word) {
            return Stream.of(values())
                    .filter(kind -> kind.word().equalsIgnoreCase(word))
                    .findFirst();
        }

        /** All the words, as a list in a sentence. */
        public static String words() {
            return Stream.of(values()).map(Kind::word).collect(Collectors.joining(", "));
        }

        /** As users write it, such as {@code major-diameter}. */
        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** How many places it needs. */
        public int points() {
            return points;
        }

        /** Where those go, in words that may follow "Point at". */
        public String hint() {
            return hint;
        }

        /** Whether its places lie inside the part, on its axis, and not on edges. */
        public boolean onAxis() {
            return hint.equals(THREAD) || hint.equals(STRETCH);
        }

        /** Otherwise it is in degrees. */
        public boolean isLength() {
            return this != ANGLE;
        }

        /** Whether it is 0 on a perfect part, so that only an upper limit makes sense. */
        public boolean isFormError() {
            return this == ROUNDNESS || this == CONCENTRICITY || this == STRAIGHTNESS;
        }
    }

    public Measure {
        at = List.copyOf(at);
    }
}
