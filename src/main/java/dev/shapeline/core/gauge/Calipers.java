package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;

/**
 * A row of rays across a line or a circle of the entry. Each finds the nearest edge of a part that faces the same way, so
 * the far side of a thin wall is never taken for the near one.
 */
final class Calipers {
    static final int ANY_RING = -1;
    /** A drawn edge that turns through more than this is a side of a polygon, and no chord of an arc. A 12-gon is round. */
    static final double WIDEST_CHORD = Math.toRadians(31);
    /** An edge that has moved by more than this share of the part's size is missing. */
    private static final double FARTHEST = 0.15;
    /** A ray through a vertex must not slip between two edges. In rays. */
    private static final double OVERLAP = 1e-6;

    /** Each ray's foot, with the entry's direction there: the ray runs along its normal, out of the material. */
    private final Line[] feet;
    /** The number of the ray that passes through a point, with its fraction. */
    private final ToDoubleFunction<Point> station;
    /** Rays to a full turn, or 0 along a line. */
    private final int period;
    /** Positive where the material is convex. */
    private final double curvature;

    private final Circle bounds;

    private Calipers(Line[] feet, ToDoubleFunction<Point> station, int period, double curvature, Circle bounds) {
        this.feet = feet;
        this.station = station;
        this.period = period;
        this.curvature = curvature;
        this.bounds = bounds;
    }

    /** From {@code half} before a place on a line to as far after it. */
    static Calipers along(Line line, double middle, double half, int count) {
        double step = 2 * half / (count - 1);
        Line[] feet = new Line[count];
        Arrays.setAll(feet, i -> new Line(line.at(middle - half + i * step), line.dx(), line.dy()));
        return new Calipers(feet, point -> feet[0].along(point) / step, 0, 0, new Circle(line.at(middle), half));
    }

    /** From {@code half} radians before a bearing to as far after it. */
    static Calipers around(Circle circle, boolean convex, double bearing, double half, int count) {
        int period = (int) Math.round(count * Math.PI / half);
        double step = 2 * Math.PI / period;
        double first = bearing - step * (count - 1) / 2;
        double side = convex ? 1 : -1;
        Point centre = circle.centre();
        Line[] feet = new Line[count];
        Similarity turn = Similarity.of(1, Math.toDegrees(step), 0, 0, false);
        Point out = new Point(StrictMath.cos(first), StrictMath.sin(first));
        for (int i = 0; i < count; i++, out = turn.apply(out)) {
            feet[i] = new Line(
                    new Point(centre.x() + circle.radius() * out.x(), centre.y() + circle.radius() * out.y()),
                    -side * out.y(),
                    side * out.x());
        }
        return new Calipers(
                feet, point -> (circle.bearing(point) - first) / step, period, side / circle.radius(), circle);
    }

    /**
     * How far these rays may look without taking another of the entry's edges for theirs: half way to the next one.
     *
     * @param own how far the edge itself may be from the rays' feet
     */
    double reach(Edges entry, double own) {
        double farthest = FARTHEST * entry.size();
        double next = Arrays.stream(
                        cast(PosedEdges.of(entry), ANY_RING, offset -> Math.abs(offset) >= own, 2 * farthest))
                .filter(Double::isFinite)
                .map(Math::abs)
                .min()
                .orElse(2 * farthest);
        return Math.max(own, next / 2);
    }

    /** For each ray, how far out of the entry's material the part's edge lies, or NaN where there is none within reach. */
    double[] offsets(PosedEdges part, int ring, double reach) {
        return offsets(part, ring, offset -> true, reach);
    }

    /** The same for rays that start in the material. They must not look back, where a stair of the far side may face their way. */
    double[] exits(PosedEdges part, int ring, double reach) {
        return offsets(part, ring, offset -> offset > 0, reach);
    }

    private double[] offsets(PosedEdges part, int ring, DoublePredicate counts, double reach) {
        double inset = part.inset();
        double[] offsets = cast(part, ring, counts, reach);
        Arrays.setAll(offsets, ray -> offsets[ray] + inset);
        return offsets;
    }

    /** The places that the rays found, in their order. */
    List<Point> points(double[] offsets) {
        List<Point> points = new ArrayList<>(feet.length);
        for (int ray = 0; ray < feet.length; ray++) {
            if (!Double.isNaN(offsets[ray])) {
                points.add(point(ray, offsets[ray]));
            }
        }
        return points;
    }

    Point point(int ray, double offset) {
        return feet[ray].at(0, offset);
    }

    private double[] cast(PosedEdges part, int only, DoublePredicate counts, double reach) {
        double[] offsets = new double[feet.length];
        Arrays.fill(offsets, Double.NaN);
        Edges edges = part.edges();
        for (int ring = Math.max(only, 0); ring < (only == ANY_RING ? edges.rings.size() : only + 1); ring++) {
            if (bounds.offset(part.centre(ring))
                    <= reach + edges.extent(ring) * part.toEntry().scale()) {
                Ring moved = edges.rings.get(ring).moved(part.toEntry());
                cross(
                        (ring == 0) == part.toEntry().mirrored() ? moved.reversed() : moved,
                        edges.noise == 0,
                        counts,
                        reach,
                        offsets);
            }
        }
        return offsets;
    }

    /** One pass over a ring whose normals lead out of the material. Each edge meets only the rays between its ends. */
    private void cross(Ring ring, boolean drawn, DoublePredicate counts, double reach, double[] offsets) {
        int n = ring.size();
        double next = station.applyAsDouble(ring.point(0));
        for (int i = 0; i < n; i++) {
            Point from = ring.point(i);
            Point to = ring.point((i + 1) % n);
            double start = next;
            next = station.applyAsDouble(to);
            double end = period == 0 ? next : next - period * Math.rint((next - start) / period);
            double low = Math.ceil(Math.min(start, end) - OVERLAP);
            double high = Math.floor(Math.max(start, end) + OVERLAP);
            int last = (int) (period == 0 ? Math.min(high, feet.length - 1) : high);
            for (int k = (int) (period == 0 ? Math.max(low, 0) : low); k <= last; k++) {
                int ray = period == 0 ? k : Math.floorMod(k, period);
                double run = ray < feet.length ? feet[ray].along(to) - feet[ray].along(from) : 0;
                if (run > 0) {
                    Line foot = feet[ray];
                    double share = Math.max(0, Math.min(1, -foot.along(from) / run));
                    double offset = foot.offset(from)
                            + share * (foot.offset(to) - foot.offset(from))
                            + (drawn ? sagitta(ring, i, share) : 0);
                    if (counts.test(offset)
                            && Math.abs(offset) <= (Double.isNaN(offsets[ray]) ? reach : Math.abs(offsets[ray]))) {
                        offsets[ray] = offset;
                    }
                }
            }
        }
    }

    /** A drawing's arc has only its vertices on the circle. This is the way from a chord out to the arc. */
    private double sagitta(Ring ring, int edge, double share) {
        if (curvature == 0) {
            return 0;
        }
        double length = length(ring, edge);
        boolean chord = length * Math.abs(curvature) <= WIDEST_CHORD
                && length <= 2 * Math.max(length(ring, edge + ring.size() - 1), length(ring, edge + 1));
        return chord ? share * (1 - share) * length * length * curvature / 2 : 0;
    }

    private static double length(Ring ring, int edge) {
        return ring.point(edge % ring.size()).distance(ring.point((edge + 1) % ring.size()));
    }
}
