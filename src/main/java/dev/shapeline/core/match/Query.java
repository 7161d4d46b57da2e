package dev.shapeline.core.match;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;

/** A shape on its way through the stages of a {@link Matcher}. */
public sealed interface Query {
    /** Not a usable outline: it passes through the later stages and is answered INVALID. */
    record Unusable(String id, String reason) implements Query {}

    /** Cleaned and resampled. */
    record Sampled(Shape shape, Silhouette silhouette, Ring samples) implements Query {}

    /** With its descriptor. */
    record Described(Specimen specimen) implements Query {}
}
