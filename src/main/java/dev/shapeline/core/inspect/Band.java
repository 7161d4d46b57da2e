package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The limit at each place of an entry that states no tolerance: the camera's noise and the {@link Allowances} of its
 * features, or what the label's other samples show. A place is a sample of the entry's {@link Boundary}. Immutable.
 */
final class Band {
    /** What a trace's noise adds at a single place, in pixels. */
    static final double NOISE_PIXELS = 2;

    /**
     * A place's spread is the gap that a third of the other samples reach there, and at least two of them, so that one bad
     * sample cannot widen it. A query meets its nearest sample, so this many spreads and a pixel take in about five
     * standard deviations.
     */
    private static final double SPREADS = 1.25;

    /** From this many other samples on, their spread is trusted, and only this share of the allowance is kept. */
    private static final int ENOUGH_SAMPLES = 7;

    private static final double KEPT_ALLOWANCE = 1.0 / 3;

    /** A spread also holds this share of the diameter to either side, since no sample ends quite where another does. */
    private static final double SPREAD_REACH = 0.02;

    /** A place varies when its spread is this many times what a third of the boundary stays within. */
    private static final double VARYING = 1.5;

    private final Boundary boundary;
    private final Allowances allowances;
    private final double share;
    private final float[] learned;

    /** The learned limit up to which a place is steady; infinite when all are. */
    private final double steady;

    /** For each edge, the place of its start and how many places it spans; and its ring. */
    private final float[] edgeStart;

    private final float[] edgeSpan;
    private final int[] edgeRing;

    /** {@code fellows} lays the other samples of the same form on the entry. */
    Band(Template entry, List<Inspection> fellows) {
        boundary = entry.boundary;
        allowances = new Allowances(boundary, entry.grain);
        List<double[]> places = IntStream.range(0, boundary.rings.size())
                .mapToObj(boundary::placesOfVertices)
                .toList();
        edgeRing = new int[places.stream().mapToInt(ring -> ring.length - 1).sum()];
        edgeStart = new float[edgeRing.length];
        edgeSpan = new float[edgeRing.length];
        for (int r = 0, edge = 0; r < places.size(); r++) {
            for (int i = 0; i + 1 < places.get(r).length; i++, edge++) {
                edgeRing[edge] = r;
                edgeStart[edge] = (float) (boundary.ringStart[r] + places.get(r)[i]);
                edgeSpan[edge] = (float) (places.get(r)[i + 1] - places.get(r)[i]);
            }
        }
        share = fellows.size() >= ENOUGH_SAMPLES ? KEPT_ALLOWANCE : 1;
        learned = learn(entry, fellows);
        float[] sorted = learned.clone();
        Arrays.sort(sorted);
        double usual = Math.max(VARYING * sorted[sorted.length / 3], Tolerances.PIXELS * entry.grain);
        steady = sorted[sorted.length - 1] > usual ? usual : Double.POSITIVE_INFINITY;
    }

    /** Those of a query's samples that a pose puts nearest to steady places. The same array when no place varies. */
    int[] steady(Template entry, Boundary query, int[] samples, Similarity pose) {
        if (steady == Double.POSITIVE_INFINITY) {
            return samples;
        }
        EdgeIndex.Cursor cursor = entry.edges.cursor();
        return Arrays.stream(samples)
                .filter(i -> {
                    Point at = pose.apply(new Point(query.x[i], query.y[i]));
                    cursor.jump(at.x(), at.y());
                    return learned[place(cursor, at.x(), at.y())] <= steady;
                })
                .toArray();
    }

    /**
     * The limit at a place.
     *
     * @param grain the coarser of the two shapes'
     * @param widest what noise and features together never exceed
     */
    double limit(int place, double grain, double widest) {
        double own = Math.max(Tolerances.PIXELS * grain, NOISE_PIXELS * grain + share * allowances.lengths[place]);
        return Math.max(learned[place], Math.min(widest, own * allowances.mitres[place]));
    }

    /** The place nearest to a point, on whose nearest edge of the entry the cursor rests. */
    int place(EdgeIndex.Cursor cursor, double x, double y) {
        int place = (int) (edgeStart[cursor.edge] + cursor.share(x, y) * edgeSpan[cursor.edge] + 0.5);
        int ring = edgeRing[cursor.edge];
        return place < boundary.ringStart[ring + 1] ? place : boundary.ringStart[ring];
    }

    private float[] learn(Template entry, List<Inspection> fellows) {
        List<float[]> gaps = fellows.stream().map(fellow -> gaps(entry, fellow)).toList();
        float[] spreads = new float[boundary.x.length];
        float[] here = new float[gaps.size()];
        for (int i = 0; here.length > 1 && i < spreads.length; i++) {
            for (int k = 0; k < here.length; k++) {
                here[k] = gaps.get(k)[i];
            }
            Arrays.sort(here);
            spreads[i] = (float) (entry.grain + SPREADS * here[here.length - Math.max(2, here.length / 3)]);
        }
        float[] limits = new float[spreads.length];
        int reach = (int) Math.ceil(SPREAD_REACH * boundary.diameter() * spreads.length / boundary.length);
        for (int i = 0; fellows.size() > 1 && i < limits.length; i++) {
            int r = boundary.ringOf(i);
            int first = boundary.ringStart[r];
            for (int k = -reach; k <= reach; k++) {
                int near = first + Math.floorMod(i - first + k, boundary.ringStart[r + 1] - first);
                limits[i] = Math.max(limits[i], spreads[near]);
            }
        }
        return limits;
    }

    /** At each place, the larger of its distance to another sample and of that sample's points to it. */
    private float[] gaps(Template entry, Inspection fellow) {
        Boundary other = fellow.query.boundary;
        Similarity back = fellow.pose.inverse();
        float[] gaps = new float[boundary.x.length];
        EdgeIndex.Cursor cursor = fellow.query.edges.cursor();
        for (int i = 0; i < gaps.length; i++) {
            cursor.find(back.x(boundary.x[i], boundary.y[i]), back.y(boundary.x[i], boundary.y[i]), fellow.query.grain);
            gaps[i] = (float) Math.abs(cursor.distance * fellow.pose.scale() - fellow.bias());
        }
        cursor = entry.edges.cursor();
        for (int i : other.spread(other.x.length, fellow.holes.queryDust)) {
            Point at = fellow.pose.apply(new Point(other.x[i], other.y[i]));
            cursor.follow(at.x(), at.y());
            if (Math.abs(cursor.distance) > entry.grain) {
                cursor.settle(at.x(), at.y());
            }
            int place = place(cursor, at.x(), at.y());
            gaps[place] = Math.max(gaps[place], (float) Math.abs(cursor.distance + fellow.bias()));
        }
        return gaps;
    }
}
