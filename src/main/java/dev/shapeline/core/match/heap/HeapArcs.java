package dev.shapeline.core.match.heap;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.ArcSampler;
import dev.shapeline.core.match.fit.ArcTable;
import dev.shapeline.core.match.fit.Arcs;
import dev.shapeline.core.match.fit.Quarters;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * The stretches of a heap's outline and of the gaps between its parts, at the lengths that quarters of entries may have
 * there. Level 0 is a quarter of the heap's own outline, and higher levels are shorter. For one thread.
 */
final class HeapArcs {
    /** The lengths of neighbouring levels differ by this factor's logarithm. */
    private static final double LENGTH_STEP = 0.06;

    /** A smoothed ring keeps about this many points for each that it was averaged over to either side. */
    private static final int POINTS_A_REACH = 4;

    /**
     * A smoothed ring at even steps, and the heap's sample at each. For round entries the steps are along the teeth.
     */
    private record Track(Ring points, double length, IntUnaryOperator sampleAt) {}

    private record Smoothing(int ring, int reach, boolean round) {}

    private final Workpiece heap;
    private final double perimeter;
    private final double[] sampledLengths;
    private final Map<Smoothing, Track> tracks = new HashMap<>();

    HeapArcs(Workpiece heap) {
        this.heap = heap;
        perimeter = Arcs.smoothed(heap.boundary).perimeter();
        sampledLengths = new double[heap.boundary.rings.size()];
        Arrays.setAll(sampledLengths, r -> heap.boundary.samples(r).perimeter());
    }

    /** The level of a part whose outline is this share of the heap's. */
    static int levelOfShare(double share) {
        return (int) Math.rint(-StrictMath.log(share) / LENGTH_STEP);
    }

    /** The level of a part whose outline is this long. */
    int levelOf(double outline) {
        return levelOfShare(outline / perimeter);
    }

    /** Adds the stretches of one level whose middles are among some samples, smoothed as an entry of that size is. */
    void addTo(ArcTable table, int level, boolean round, BitSet among) {
        Boundary boundary = heap.boundary;
        double length = Quarters.SPAN * perimeter * StrictMath.exp(-level * LENGTH_STEP);
        double step = boundary.length / boundary.x.length;
        // Neighbouring levels share a smoothing.
        int exact = (int) (length / Quarters.SPAN / step / Arcs.SMOOTHING);
        int reach = exact - exact % Math.max(1, Integer.highestOneBit(exact) / 2);
        for (int r = 0; r < boundary.rings.size(); r++) {
            int count = boundary.ringStart[r + 1] - boundary.ringStart[r];
            int first = among.nextSetBit(boundary.ringStart[r]);
            if (count * step > 2 * length && count > 2 * reach && first >= 0 && first < boundary.ringStart[r + 1]) {
                Track track = tracks.computeIfAbsent(new Smoothing(r, reach, round), this::track);
                int n = track.points.size();
                ArcSampler sampler = new ArcSampler(track.points, Math.min(1, length / track.length), 1);
                for (int arc = 0; arc < sampler.count(); arc++) {
                    int middle = sampler.middle(arc);
                    int sample = track.sampleAt.applyAsInt(middle < n ? middle : middle - n);
                    if (among.get(sample)) {
                        table.add(sampler, arc, sample);
                    }
                }
                heap.budget.spend(sampler.count());
            }
        }
    }

    private Track track(Smoothing how) {
        Ring ring = Arcs.smoothed(heap.boundary, how.ring, how.reach);
        int first = heap.boundary.ringStart[how.ring];
        int count = ring.size();
        heap.budget.spend(count);
        if (how.round) {
            return new Track(ring, sampledLengths[how.ring], point -> first + point);
        }
        double[] along = ring.lengthsAlong();
        int[] samples = new int[POINTS_A_REACH * count / Math.max(POINTS_A_REACH / 2, how.reach)];
        double step = along[count] / samples.length;
        for (int k = 0, i = 0; k < samples.length; k++) {
            while (along[i + 1] < k * step) {
                i++;
            }
            samples[k] = first + i;
        }
        return new Track(ring.resample(samples.length, along), along[count], point -> samples[point]);
    }
}
