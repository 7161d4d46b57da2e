package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import org.jspecify.annotations.Nullable;

/** What one end of a distance stands for: the centre of a hole, a corner, or an edge at some place. */
interface Landmark {
    /** Where it lies on a part, or null when the part lacks it. */
    @Nullable
    Point find(PosedEdges part);
}
