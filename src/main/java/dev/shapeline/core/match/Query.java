package dev.shapeline.core.match;

import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.profile.Index;

/** A shape on its way through the stages of a {@link Pipeline}. */
public sealed interface Query {

    /** Not a usable outline: it passes through the later stages and is answered INVALID. */
    record Unusable(String id, String reason) implements Query {}

    /** Cleaned and resampled. */
    record Sampled(Shape shape, Silhouette silhouette, Boundary boundary) implements Query {}

    /** With its descriptor, and all else that the settings need of it. */
    record Described(Workpiece workpiece, Index.Features features, MatchSettings settings) implements Query {}
}
