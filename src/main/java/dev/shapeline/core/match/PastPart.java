package dev.shapeline.core.match;

import dev.shapeline.core.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * A contour that is decided again.
 *
 * @param calibration the text of the one that it was taken under, or null to take the gallery's
 */
public record PastPart(Shape shape, @Nullable String calibration) {}
