package dev.shapeline.core.match.rigid;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.SplittableRandom;

/** Ways to hide a stretch of an outline, starting at a random place. */
public enum Occlusion {
    /** A straight line joins the ends of the stretch. */
    CUT,
    /** Something round lies over the stretch, and bulges out as far as the stretch did or half its chord. */
    COVERED;

    private static final int STEPS = 1000;

    public Shape apply(Shape shape, double share, SplittableRandom random) {
        Ring given = shape.outline().signedArea() < 0 ? shape.outline().reversed() : shape.outline();
        Ring ring = given.resample(STEPS).startingAt(random.nextInt(STEPS));
        int kept = (int) Math.round(STEPS * (1 - share));
        Point from = ring.point(kept - 1);
        Point to = ring.point(0);
        double chord = from.distance(to);
        double outX = (to.y() - from.y()) / chord;
        double outY = (from.x() - to.x()) / chord;
        double height = chord / 2;
        for (int i = kept; i < STEPS; i++) {
            height = Math.max(height, 1.2 * ((ring.x(i) - to.x()) * outX + (ring.y(i) - to.y()) * outY));
        }

        double[] xy = ring.toArray();
        int added = this == COVERED ? Math.min(40, STEPS - kept) : 0;
        for (int k = 0; k < added; k++) {
            double angle = Math.PI * (k + 1) / (added + 1);
            double along = (1 - Math.cos(angle)) / 2;
            xy[2 * (kept + k)] = from.x() + along * (to.x() - from.x()) + height * Math.sin(angle) * outX;
            xy[2 * (kept + k) + 1] = from.y() + along * (to.y() - from.y()) + height * Math.sin(angle) * outY;
        }
        Ring outline = Ring.ofPrefix(xy, kept + added);
        List<Ring> holes = shape.holes().stream()
                .filter(hole ->
                        outline.contains(hole.centroid().x(), hole.centroid().y()))
                .toList();
        return shape.withRings(outline, holes);
    }
}
