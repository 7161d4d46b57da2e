package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import org.jspecify.annotations.Nullable;

/** A hole of the entry. As a landmark it is its centre of area. */
record Hole(Point centre, double radius, double reach) implements Landmark {
    /** A hole that is more than this many times as wide or as narrow is another thing, such as a speck. */
    private static final double SIZE_RATIO = 2.5;
    /** A hole may move by its own radius, or by this share of the part's size, but never half way to another. */
    private static final double FARTHEST = 0.15;

    static Hole of(Edges entry, int ring) {
        Point centre = entry.centre(ring);
        double radius = entry.radius(ring);
        double reach = Math.max(radius, FARTHEST * entry.size());
        for (int other = 1; other < entry.rings.size(); other++) {
            if (other != ring && alike(radius, entry.radius(other))) {
                reach = Math.min(reach, Math.max(radius / 2, centre.distance(entry.centre(other)) / 2));
            }
        }
        return new Hole(centre, radius, reach);
    }

    /** The number of this hole's ring on a part, or -1. */
    int ringOn(PosedEdges part) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int ring = 1; ring < part.edges().rings.size(); ring++) {
            double moved = part.centre(ring).distance(centre);
            if (moved < reach && alike(radius, part.radius(ring))) {
                double unlike = moved + Math.abs(part.radius(ring) - radius);
                best = unlike < least ? ring : best;
                least = Math.min(least, unlike);
            }
        }
        return best;
    }

    @Override
    public @Nullable Point find(PosedEdges part) {
        int ring = ringOn(part);
        return ring < 0 ? null : part.centre(ring);
    }

    private static boolean alike(double radius, double other) {
        return Math.max(radius, other) <= SIZE_RATIO * Math.min(radius, other);
    }
}
