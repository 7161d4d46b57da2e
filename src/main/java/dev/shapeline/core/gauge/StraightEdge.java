package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import org.jspecify.annotations.Nullable;

/** A straight edge of the entry, without its ends, which a lens rounds off. */
final class StraightEdge {
    private static final int RAYS = 256;
    /** The share of the rays that must agree on a line. Under a half, two lines could each claim the edge. */
    private static final double AGREEING = 0.55;
    /** An edge that has turned by more than this is another one: the side of a corner that was never chamfered. */
    private static final double MOST_TURN_DEG = 25;
    /** An edge that waves by more than this share of its length is not straight. */
    private static final double MOST_WAVE = 0.02;
    /** What is left out at each end: blur reaches about 3 pixels, and the pose may be a little off along the edge. */
    private static final double END_GRAINS = 4;

    private static final double END_SHARE = 0.08;
    private static final double MOST_END_SHARE = 0.25;

    /** With its origin in the middle of the edge, and its normal out of the material. */
    final Line line;
    /** Half of the length that is measured. */
    final double half;

    private final Edges entry;
    private final double grain;
    private final Calipers calipers;
    private final double reach;

    StraightEdge(Edges entry, Line line, double length, double grain) {
        this.entry = entry;
        this.line = line;
        this.grain = grain;
        half = length / 2 - Math.min(MOST_END_SHARE * length, Math.max(END_SHARE * length, END_GRAINS * grain));
        calipers = Calipers.along(line, 0, half, RAYS);
        reach = calipers.reach(entry, RingSurvey.OWN_GRAINS * grain);
    }

    /** The line of this edge on a part, or null when the part has none there. */
    @Nullable
    Line find(PosedEdges part) {
        double noise = Math.max(grain, part.noise());
        RobustFit<Line> fit = RobustFit.line(calipers.points(calipers.offsets(part, Calipers.ANY_RING, reach)), noise);
        return fit != null
                        && fit.inliers() >= AGREEING * RAYS
                        && fit.rms() <= Math.max(noise, MOST_WAVE * 2 * half)
                        && fit.curve().degreesTo(line) <= MOST_TURN_DEG
                ? fit.curve()
                : null;
    }

    /** This edge within {@code window} of a place, or of the nearest place that is clear of its ends. */
    EdgePoint near(Point place, double window) {
        double room = half - Math.min(window, half / 4);
        double middle = Math.max(-room, Math.min(room, line.along(place)));
        Calipers few = Calipers.along(line, middle, Math.min(window, half - Math.abs(middle)), EdgePoint.RAYS);
        return EdgePoint.of(entry, few, RingSurvey.OWN_GRAINS * grain, grain, this);
    }
}
