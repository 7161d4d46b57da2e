package dev.shapeline.core.gauge;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.MinimumDiameter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * The line half way between the sides of a stretch, without their teeth or noise. It is given no form beforehand, so a kink
 * and an S show as well as a bow does.
 */
final class Midline {
    private static final int FEWEST_KNOTS = 33;
    private static final int KNOTS_A_WINDOW = 4;
    /** An end is carried on by the parabola through three knots that are this share of the stretch apart. */
    private static final double END_SPACING = 1.0 / 12;

    private final double window;
    /** From half a window after the start to as far before the end. */
    private final Heights knots;

    /** {@code level} gives the height of the midline over the window whose middle lies so far along. */
    Midline(double length, double window, DoubleUnaryOperator level) {
        this.window = window;
        knots = Heights.of(
                Math.max(FEWEST_KNOTS, (int) (KNOTS_A_WINDOW * length / window)),
                length - window,
                along -> level.applyAsDouble(along + window / 2));
    }

    double at(double along) {
        double place = along - window / 2;
        if (place >= 0 && place <= knots.length) {
            return knots.at(place);
        }
        double end = place < 0 ? 0 : knots.length;
        double inwards =
                Math.copySign(Math.min(knots.length / 2, Math.max(window, END_SPACING * knots.length)), end - place);
        double first = knots.at(end + inwards) - knots.at(end);
        double second = knots.at(end + 2 * inwards) - knots.at(end + inwards) - first;
        double steps = (place - end) / inwards;
        return knots.at(end) + steps * first + steps * (steps - 1) / 2 * second;
    }

    /** The width of the narrowest straight band that holds it. */
    double straightness() {
        int last = knots.count();
        Coordinate[] points = IntStream.rangeClosed(0, last)
                .mapToDouble(i -> i * (knots.length + window) / last)
                .mapToObj(along -> new Coordinate(along, at(along)))
                .toArray(Coordinate[]::new);
        return new MinimumDiameter(new GeometryFactory().createLineString(points)).getLength();
    }
}
