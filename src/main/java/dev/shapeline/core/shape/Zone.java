package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import org.jspecify.annotations.Nullable;

/**
 * A polygon on an entry, inside which another tolerance holds.
 *
 * @param tolerance in the units of the entry's own; null where any deviation is ignored
 */
public record Zone(Ring points, @Nullable Double tolerance) {}
