package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The length under a head: along the shank's own axis, from the mean of both shoulders to the farthest point of the tip. */
final class HeadAndTip {
    /** The shank gives its axis between these shares of the length, which a much shorter screw still has. */
    private static final double SHANK_FROM = 0.1;

    private static final double SHANK_TO = 0.6;
    /** A bearing face is square to the axis within this. A countersunk head is 40 degrees off, or more. */
    private static final double SQUARE_DEG = 10;

    private static final int TIP_RAYS = 257;

    private final List<EdgePoint> shoulders;
    private final Stretch shank;
    private final Point tip;

    private HeadAndTip(List<EdgePoint> shoulders, Stretch shank, Point tip) {
        this.shoulders = shoulders;
        this.shank = shank;
        this.tip = tip;
    }

    /** From a point on one shoulder, and one on the tip. Null where they are no such things. */
    static @Nullable Dimension of(Edges entry, Point shoulder, Point tip) {
        RingSurvey survey = new RingSurvey(entry, 0);
        StraightEdge face = survey.straight(shoulder);
        double length = face == null ? 0 : face.line.offset(tip);
        if (face == null || length <= RingSurvey.OWN_GRAINS * entry.grain(0)) {
            return null;
        }
        double beside = face.line.along(tip);
        Stretch shank = Stretch.between(
                entry, face.line.at(beside, SHANK_FROM * length), face.line.at(beside, SHANK_TO * length));
        if (shank == null) {
            return null;
        }
        Line axis = shank.own.axis();
        Point middle = face.line.origin();
        StraightEdge other = survey.straight(axis.at(axis.along(middle), -axis.offset(middle)));
        if (other == null || Math.min(face.line.degreesTo(axis), other.line.degreesTo(axis)) < 90 - SQUARE_DEG) {
            return null;
        }
        HeadAndTip found = new HeadAndTip(
                List.of(face.near(middle, face.half), other.near(other.line.origin(), other.half)), shank, tip);
        return Dimension.plain(found::length, List.of(axis.at(axis.along(middle)), axis.at(axis.along(tip))), null);
    }

    private double length(PosedEdges part) {
        Sides sides = shank.find(part);
        Point one = shoulders.get(0).find(part);
        Point other = shoulders.get(1).find(part);
        if (sides == null || one == null || other == null) {
            return Double.NaN;
        }
        Line axis = sides.axis();
        double head = (axis.along(one) + axis.along(other)) / 2;
        double end = axis.along(tip);
        double half = sides.widths().greatest();
        double[] beyond = Calipers.along(new Line(axis.at(end), -axis.dy(), axis.dx()), 0, half, TIP_RAYS)
                .offsets(part, 0, (1 - SHANK_FROM) * (end - head));
        double[] lengths = Arrays.stream(beyond)
                .map(offset -> Double.isNaN(offset) ? 0 : end - head + offset)
                .toArray();
        double length = new Heights(lengths, 2 * half).smoothed(part.noise()).greatest();
        return length > 0 ? length : Double.NaN;
    }
}
