package dev.shapeline.core.match;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import org.jspecify.annotations.Nullable;

/** A shape on its way through the stages of a {@link Pipeline}. */
public sealed interface Query {

    /** Not a usable outline: it passes through the later stages and is answered INVALID. */
    record Unusable(String id, Cause cause, String reason) implements Query {}

    /** On the plane that it is matched in: as it came, or as its camera has corrected it. */
    record Rectified(Shape shape, @Nullable Camera camera) implements Query {}

    /** Cleaned and resampled. */
    record Sampled(Shape shape, @Nullable Camera camera, Silhouette silhouette, Boundary boundary) implements Query {}

    /** With its descriptor, and all else that the settings need of it. */
    record Described(Workpiece workpiece, @Nullable Camera camera, Index.Features features, MatchSettings settings)
            implements Query {}
}
