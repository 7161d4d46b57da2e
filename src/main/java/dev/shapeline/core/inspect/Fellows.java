package dev.shapeline.core.inspect;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Teaching;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The samples of one entry's label that have its form. A profile that can lay them on each other provides this. */
public interface Fellows {

    /** For an entry that stands alone. */
    Fellows NONE = new Fellows() {};

    /** A sample, and the map from its own coordinates to the entry's. */
    record Link(Specimen sample, Similarity toEntry) {}

    /** Whether there may be enough of them to learn from. This is cheap to ask. */
    default boolean mayVary() {
        return false;
    }

    /** Some of the others, each as a query of the entry, in both directions. */
    default List<Inspection> laid() {
        return List.of();
    }

    /** The first sample, by id, that was taught something; null if there is none, or if it is the entry itself. */
    default @Nullable Link first(Predicate<Teaching> taught) {
        return null;
    }

    /** Whether any sample of the label, whatever its form, has a measure with a limit. */
    default boolean isGauged() {
        return false;
    }

    /** The same for a zone with a tolerance. */
    default boolean isZoned() {
        return false;
    }

    /** The sample whose measures hold for an entry that has none of its own; null if there is none. */
    default @Nullable Link measured() {
        return first(taught -> !taught.measures().isEmpty());
    }
}
