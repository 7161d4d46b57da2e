package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Both edges of a part beside an axis, which starts at its origin.
 *
 * @param one how far out the edge lies on the side of the axis's normal
 * @param other the same on the far side
 */
record Sides(Line axis, Heights one, Heights other) {
    /** A plain midline is judged over this share of its length, which rounds a kink off by 3%, or over this many pixels. */
    private static final double WINDOW_SHARE = 1.0 / 16;

    private static final double WINDOW_PIXELS = 8;
    private static final int READINGS_A_WINDOW = 33;

    /** Null unless each of the rays finds both. */
    static @Nullable Sides of(PosedEdges part, Line axis, double length, int rays, double reach) {
        double[] one = Calipers.along(axis, length / 2, length / 2, rays).exits(part, 0, reach);
        double[] back =
                Calipers.along(axis.reversed(), -length / 2, length / 2, rays).exits(part, 0, reach);
        double[] other = new double[rays];
        Arrays.setAll(other, i -> back[rays - 1 - i]);
        return IntStream.range(0, rays).allMatch(i -> one[i] + other[i] > 0)
                ? new Sides(axis, new Heights(one, length), new Heights(other, length))
                : null;
    }

    double length() {
        return one.length;
    }

    Heights widths() {
        return one.minus(along -> -other.at(along));
    }

    /** How far the middle between them lies towards the first. */
    Heights middles() {
        return Heights.of(one.count(), length(), along -> (one.at(along) - other.at(along)) / 2);
    }

    List<Point> middlePoints() {
        Heights middles = middles();
        return IntStream.range(0, middles.count())
                .mapToObj(i -> axis.at(i * middles.step(), middles.at(i * middles.step())))
                .toList();
    }

    /** Of a shank without teeth. Dust does not move it. */
    Midline midline(double grain) {
        Heights middles = middles();
        double window = Math.min(length() / 4, Math.max(WINDOW_SHARE * length(), WINDOW_PIXELS * grain));
        return new Midline(
                length(), window, along -> RobustFit.level(middles.within(along, window, READINGS_A_WINDOW), grain));
    }
}
