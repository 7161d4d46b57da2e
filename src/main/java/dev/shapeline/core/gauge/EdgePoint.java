package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An edge at one place: the level of a short stretch of it, along the entry's normal.
 *
 * @param straight the whole edge, when it is straight
 */
record EdgePoint(
        Calipers calipers,
        double reach,
        double grain,
        @Nullable StraightEdge straight) implements Landmark {
    /** An odd number, so that the middle one passes through the place itself. */
    static final int RAYS = 65;

    /** {@code own} is how far the entry's edge may be from the calipers' feet. */
    static EdgePoint of(Edges entry, Calipers calipers, double own, double grain, @Nullable StraightEdge straight) {
        return new EdgePoint(calipers, calipers.reach(entry, own), grain, straight);
    }

    @Override
    public @Nullable Point find(PosedEdges part) {
        double[] found = Arrays.stream(calipers.offsets(part, Calipers.ANY_RING, reach))
                .filter(Double::isFinite)
                .toArray();
        return 2 * found.length < RAYS
                ? null
                : calipers.point(RAYS / 2, RobustFit.level(found, Math.max(grain, part.noise())));
    }
}
