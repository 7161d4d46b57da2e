package dev.shapeline.core.shape;

import org.jspecify.annotations.Nullable;

/**
 * A {@link Measure} as it was taken of one part.
 *
 * @param value null when the feature is missing, which is never ok
 */
public record Measurement(String name, @Nullable Double value, boolean ok) {}
