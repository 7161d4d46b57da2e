package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch along which a polygon keeps turning one way: a corner, a crest, or the bottom of a notch.
 *
 * @param turn in radians, positive round material
 * @param centre the mean of its vertices, each weighed by its turn
 * @param first the vertex at which it is well under way
 * @param last the vertex at which it is nearly over
 */
public record Bend(double turn, Point centre, int first, int last) {
    /** A bend is well under way after this turn, or half of its own. */
    private static final double UNDER_WAY = Math.toRadians(45);

    /** The bends of a ring in their order, which alternate in direction. Turning back by less than {@code least} ends none. */
    static List<Bend> of(Ring ring, double least) {
        int n = ring.size();
        double[] turns = turns(ring);
        // Three laps, so that the middle one begins and ends within whole bends.
        double[] heading = new double[3 * n];
        for (int i = 1; i < heading.length; i++) {
            heading[i] = heading[i - 1] + turns[i % n];
        }
        List<Bend> bends = new ArrayList<>();
        for (int i = 1, start = 0, end = 0, sign = 1; i < heading.length && start < 2 * n; i++) {
            if (sign * (heading[i] - heading[end]) > 0) {
                end = i;
            } else if (sign * (heading[end] - heading[i]) >= least) {
                if (start >= n) {
                    bends.add(between(ring, heading, start, end));
                }
                start = end;
                end = i;
                sign = -sign;
            }
        }
        return bends;
    }

    /** The turn at each vertex. */
    public static double[] turns(Ring ring) {
        int n = ring.size();
        double[] turns = new double[n];
        for (int i = 0; i < n; i++) {
            double inX = ring.x(i) - ring.x((i + n - 1) % n);
            double inY = ring.y(i) - ring.y((i + n - 1) % n);
            double outX = ring.x((i + 1) % n) - ring.x(i);
            double outY = ring.y((i + 1) % n) - ring.y(i);
            turns[i] = StrictMath.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
        }
        return turns;
    }

    private static Bend between(Ring ring, double[] heading, int start, int end) {
        double turn = heading[end] - heading[start];
        double underWay = Math.min(UNDER_WAY, Math.abs(turn) / 2);
        double x = 0;
        double y = 0;
        int first = end;
        int last = start + 1;
        for (int i = start + 1; i <= end; i++) {
            x += ring.x(i % ring.size()) * (heading[i] - heading[i - 1]) / turn;
            y += ring.y(i % ring.size()) * (heading[i] - heading[i - 1]) / turn;
            first = Math.abs(heading[i] - heading[start]) >= underWay ? Math.min(first, i) : first;
            last = Math.abs(heading[end] - heading[i - 1]) >= underWay ? i : last;
        }
        return new Bend(turn, new Point(x, y), first % ring.size(), last % ring.size());
    }
}
