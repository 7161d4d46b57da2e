package dev.shapeline.core.match.fit;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;

/**
 * What finds an entry in a heap: stretches of a quarter of its outline, one of which is whole between two neighbours.
 *
 * @param probes a few points of the smoothed outline to test a pose by, each far from the last, so that one which
 *     sticks out is soon seen to
 * @param length of all its rings
 * @param outlineShare how much of that is the outline
 * @param outline the length of its outline, which for a round entry is along the teeth: how smoothing shortens those depends
 *     on their pitch
 * @param unit one unit of the boundary in mm or, without a scale, in the entry's own units
 * @param area within its outline
 */
public record Quarters(
        Arcs arcs,
        Ring probes,
        double reach,
        double length,
        double outlineShare,
        double outline,
        double unit,
        double area,
        double diameter) {
    public static final double SPAN = 0.25;

    /**
     * Each lies 2 2/3 of a heap's steps after the last. At a whole number, all could fall half way between two of its
     * stretches.
     */
    private static final int STARTS = 18;

    /** Enough to meet coarse teeth at several phases, and to miss the gap of a circlip. */
    private static final int ROUND_STARTS = 5;

    private static final int PROBES = 24;
    private static final int PROBE_STEP = 7;

    /** A straighter stretch slides along any straight edge, and gives no pose. */
    private static final double STRAIGHT = 0.99;

    /** A member may be this much larger than its heap: it may be chipped, and a diameter is only estimated. */
    private static final double ROOM = 1.2;

    static Quarters of(Boundary boundary, boolean round, double unit) {
        Ring smoothed = Arcs.smoothed(boundary);
        int n = boundary.ringStart[1];
        Arcs all = round
                ? new Arcs(Arcs.smoothed(boundary, 0, n / Arcs.SMOOTHING), ROUND_STARTS, SPAN)
                : new Arcs(smoothed, STARTS, SPAN);
        Point farthest = boundary.rings.get(0).point(0);
        return new Quarters(
                all.only(arc -> round || all.straightness(arc) < STRAIGHT),
                scattered(smoothed.resample(PROBES)),
                farthest.distance(new Point(0, 0)),
                boundary.length,
                (double) n / boundary.x.length,
                round ? boundary.samples(0).perimeter() : smoothed.perimeter(),
                unit,
                boundary.rings.get(0).signedArea(),
                boundary.diameter());
    }

    /** Whether a heap of this area and diameter is large enough, where one of its units is {@code scale} of the entry's. */
    public boolean couldLieIn(double heapArea, double heapDiameter, double scale) {
        return area <= ROOM * heapArea * scale * scale && diameter <= ROOM * heapDiameter * scale;
    }

    private static Ring scattered(Ring ring) {
        double[] xy = new double[2 * PROBES];
        for (int i = 0; i < PROBES; i++) {
            xy[2 * i] = ring.x(PROBE_STEP * i % PROBES);
            xy[2 * i + 1] = ring.y(PROBE_STEP * i % PROBES);
        }
        return Ring.of(xy);
    }
}
