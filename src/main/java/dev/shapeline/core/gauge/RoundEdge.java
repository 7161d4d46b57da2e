package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A round edge of the entry: a whole ring, perhaps with a keyway or a flat, or an arc of one. */
final class RoundEdge {
    private static final int RAYS = 360;
    /** The share of the rays that must agree on a circle. Under a half, two circles could each claim the edge. */
    private static final double AGREEING = 0.55;
    /** How far from its circle a round edge is on average, in radii. An octagon has 0.024, and a hexagon 0.043. */
    private static final double ENTRY_ROUNDNESS = 0.015;

    private static final double PART_ROUNDNESS = 0.035;
    /** A pixel staircase lies 0.3 pixels from its curve on average, and twice that when the image is noisy. */
    private static final double STAIRS = 0.6;
    /** A place on the edge is judged over at most this many radians to either side, so that an oval shows. */
    private static final double WIDEST_WINDOW = 0.25;
    /** The chords of the coarsest drawn circle stay within this share of the radius. */
    private static final double CHORD_DEPTH = 0.05;
    /** Roundness is smoothed over at most this many rays to either side, so that three lobes show on a small hole. */
    private static final int MOST_SMOOTHED = 15;

    final Circle circle;
    private final Edges entry;
    private final int ring;
    private final boolean convex;
    private final double bearing;
    private final double half;
    private final @Nullable Hole hole;
    /** The rays that do not meet the circle on the entry. */
    private final BitSet gaps = new BitSet();

    private final double reach;

    /** The arc from {@code half} radians before a bearing to as far after it. With pi, it is a whole ring. */
    RoundEdge(Edges entry, int ring, Circle circle, boolean convex, double bearing, double half) {
        this.entry = entry;
        this.ring = ring;
        this.circle = circle;
        this.convex = convex;
        this.bearing = bearing;
        this.half = half;
        hole = isWhole() && ring > 0 ? Hole.of(entry, ring) : null;
        reach = isWhole() ? Double.POSITIVE_INFINITY : calipers(circle).reach(entry, own());
    }

    /** A ring that is a circle for the most part, or else null. With a place, it must be so there. */
    static @Nullable RoundEdge whole(Edges entry, int ring, @Nullable Point place) {
        PosedEdges self = PosedEdges.of(entry);
        Calipers calipers =
                Calipers.around(new Circle(entry.centre(ring), entry.radius(ring)), ring == 0, 0, Math.PI, RAYS);
        double[] offsets = calipers.offsets(self, ring, Double.POSITIVE_INFINITY);
        RobustFit<Circle> fit = RobustFit.circle(calipers.points(offsets), entry.grain(ring));
        if (fit == null || !isRound(fit, RAYS, ENTRY_ROUNDNESS, entry.noise)) {
            return null;
        }
        RoundEdge edge = new RoundEdge(entry, ring, fit.curve(), ring == 0, 0, Math.PI);
        double[] again = edge.calipers(fit.curve()).offsets(self, ring, fit.band() + entry.inset);
        IntStream.range(0, RAYS).filter(ray -> Double.isNaN(again[ray])).forEach(edge.gaps::set);
        // The middle of the row of rays is at bearing 0.
        boolean there =
                place == null || !edge.gaps.get((int) ((fit.curve().bearing(place) / Math.PI + 1) * RAYS / 2) % RAYS);
        return there ? edge : null;
    }

    boolean isWhole() {
        return half == Math.PI;
    }

    /** The circle of this edge on a part, or null when the part has none there. */
    @Nullable
    Circle find(PosedEdges part) {
        int on = ringOn(part);
        if (hole != null && on < 0) {
            return null;
        }
        Circle found = isWhole() ? new Circle(part.centre(on), part.radius(on)) : circle;
        // The second pass looks from where the first found the centre.
        for (int pass = 0; pass < 2; pass++) {
            Calipers calipers = calipers(found);
            double[] offsets = calipers.offsets(part, on, reach);
            gaps.stream().forEach(ray -> offsets[ray] = Double.NaN);
            RobustFit<Circle> fit =
                    RobustFit.circle(calipers.points(offsets), Math.max(entry.grain(ring), part.noise()));
            if (fit == null
                    || fit.curve().centre().distance(found.centre()) > found.radius()
                    || (pass > 0 && !isRound(fit, RAYS - gaps.cardinality(), PART_ROUNDNESS, part.noise()))) {
                return null;
            }
            found = fit.curve();
        }
        return found;
    }

    /** The centre of a whole ring. */
    @Nullable
    Point axis() {
        return isWhole() ? circle.centre() : null;
    }

    /** The greatest less the least radius on a part, burrs and dents included; NaN when some of the edge is missing. */
    double roundness(PosedEdges part) {
        Circle found = find(part);
        if (found == null) {
            return Double.NaN;
        }
        double[] offsets = calipers(found).offsets(part, ringOn(part), reach);
        double step = 2 * half * found.radius() / RAYS;
        int window = (int) Math.min(MOST_SMOOTHED, Math.rint(Heights.EXTREME_PIXELS * part.noise() / step / 2));
        // A lens rounds off the corners of a keyway, and the pose may be a little off along the edge.
        int clear = window + 1 + (int) Math.min(MOST_SMOOTHED, RingSurvey.OWN_GRAINS * part.noise() / step);
        int end = isWhole() ? 0 : window;
        double[] levels = IntStream.range(end, RAYS - end)
                .filter(ray -> around(ray, clear).noneMatch(gaps::get))
                .mapToDouble(ray ->
                        around(ray, window).mapToDouble(near -> offsets[near]).sum() / (2 * window + 1))
                .sorted()
                .toArray();
        return levels.length == 0 ? Double.NaN : levels[levels.length - 1] - levels[0];
    }

    private static IntStream around(int ray, int reach) {
        return IntStream.rangeClosed(ray - reach, ray + reach).map(near -> Math.floorMod(near, RAYS));
    }

    private int ringOn(PosedEdges part) {
        return hole != null ? hole.ringOn(part) : isWhole() ? 0 : Calipers.ANY_RING;
    }

    /** This edge within {@code window} of a place. */
    EdgePoint near(Point place, double window) {
        double turn = Math.min(Math.min(WIDEST_WINDOW, half), window / circle.radius());
        return EdgePoint.of(
                entry,
                Calipers.around(circle, convex, circle.bearing(place), turn, EdgePoint.RAYS),
                own(),
                entry.grain(ring),
                null);
    }

    private Calipers calipers(Circle on) {
        return Calipers.around(on, convex, bearing, half, RAYS);
    }

    private double own() {
        return Math.max(RingSurvey.OWN_GRAINS * entry.grain(ring), CHORD_DEPTH * circle.radius());
    }

    private static boolean isRound(RobustFit<Circle> fit, int rays, double roundness, double noise) {
        return fit.inliers() >= AGREEING * rays
                && fit.rms() <= Math.max(STAIRS * noise, roundness * fit.curve().radius());
    }
}
