package dev.shapeline.line.client;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Plan;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps, of a long gallery log, only the outlines that one plan needs. They are nearly all of its bytes, and a plan that names
 * its entries reads no others' outlines. For one reading of the log, on one thread.
 *
 * @see Plan#names
 */
final class FewOutlines {
    private static final Ring NONE = Ring.of();

    private final Set<String> names;
    private final int whole;
    private long seen;

    /** A gallery of up to {@code whole} entries is needed whole. */
    FewOutlines(Set<String> names, int whole) {
        this.names = names;
        this.whole = whole;
    }

    /** Takes the log's next entry. */
    Shape keep(Shape entry) {
        return ++seen <= whole || isNamed(entry) ? entry : entry.withRings(NONE, List.of());
    }

    /** False when the gallery has shrunk again, or a named entry has fellow samples that were not named. */
    boolean sufficeFor(List<Shape> entries) {
        Set<String> labels =
                entries.stream().filter(this::isNamed).map(Shape::labelOrId).collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> entry.outline().size() == 0)
                .noneMatch(entry -> entries.size() <= whole || labels.contains(entry.labelOrId()));
    }

    private boolean isNamed(Shape entry) {
        String label = entry.labelOrId();
        return names.contains(entry.id()) || names.contains(label) || names.contains(Shape.trimmed(label));
    }
}
