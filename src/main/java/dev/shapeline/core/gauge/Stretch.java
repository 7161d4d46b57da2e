package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A length of the entry along its own axis, such as a shank. On a part it is followed where it leans or is bent. */
final class Stretch {
    /** A drawing has one ray to its grain, which is far finer. */
    private static final double RAYS_A_PIXEL = 2;

    private static final int FEWEST_RAYS = 65;
    private static final int MOST_RAYS = 8193;
    /** A side may lie twice as far from the axis as on the entry, and this share of the stretch's length beyond that. */
    private static final double FARTHEST = 0.15;

    /** As the entry has them. */
    final Sides own;

    private final Edges entry;
    private final double reach;

    private Stretch(Edges entry, Sides own) {
        this.entry = entry;
        this.own = own;
        reach = own.widths().greatest() + FARTHEST * own.length();
    }

    /** Between two points that lie roughly on the axis. Null where that leaves the part. */
    static @Nullable Stretch between(Edges entry, Point from, Point to) {
        double length = from.distance(to);
        int rays = (int) Math.max(
                FEWEST_RAYS, Math.min(MOST_RAYS, (entry.noise > 0 ? RAYS_A_PIXEL : 1) * length / entry.grain(0)));
        Line axis = Line.through(from, to);
        Sides sides = Sides.of(PosedEdges.of(entry), axis, length, rays, entry.size());
        for (int pass = 0; pass < 2 && sides != null; pass++) {
            Line fitted = axisOf(sides, entry.grain(0));
            length = fitted.along(to) - fitted.along(from);
            axis = new Line(fitted.at(fitted.along(from)), fitted.dx(), fitted.dy());
            sides = length > 0 ? Sides.of(PosedEdges.of(entry), axis, length, rays, entry.size()) : null;
        }
        return sides == null ? null : new Stretch(entry, sides);
    }

    /** The straight line that most of the midline keeps to, or else the one that fits all of it. */
    private static Line axisOf(Sides sides, double grain) {
        RobustFit<Line> plain = RobustFit.line(sides.middlePoints(), grain);
        return plain != null && plain.rms() <= grain / 2 ? plain.curve() : following(sides.axis(), sides.middles());
    }

    /** The axis, moved and turned to where some heights above it lie. */
    private static Line following(Line axis, Heights heights) {
        double half = heights.length / 2;
        double level = heights.mean(half, heights.length);
        double rise = heights.slope() * half;
        Line turned = Line.through(axis.at(0, level - rise), axis.at(2 * half, level + rise));
        return new Line(turned.at(turned.along(axis.at(half, level)) - half), turned.dx(), turned.dy());
    }

    /** The part of it between two distances from its start, on the same axis. */
    @Nullable
    Stretch cut(double from, double to) {
        Line axis = own.axis();
        Sides sides = Sides.of(
                PosedEdges.of(entry),
                new Line(axis.at(from), axis.dx(), axis.dy()),
                to - from,
                own.one().count(),
                reach);
        return sides == null ? null : new Stretch(entry, sides);
    }

    List<Point> ends() {
        return List.of(own.axis().origin(), own.axis().at(own.length()));
    }

    /** The sides of a part, square to its own axis. Null when it does not fill the whole stretch. */
    @Nullable
    Sides find(PosedEdges part) {
        Sides posed = cast(part, own.axis());
        return posed == null
                ? null
                : cast(part, following(own.axis(), posed.middles().minus(own.middles()::at)));
    }

    private @Nullable Sides cast(PosedEdges part, Line axis) {
        return Sides.of(part, axis, own.length(), own.one().count(), reach);
    }
}
