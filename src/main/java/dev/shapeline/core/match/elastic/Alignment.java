package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.PHASES;
import static dev.shapeline.core.match.elastic.Signature.STATIONS;

import java.util.List;
import java.util.stream.IntStream;

/** The elastic distance from a probe to an entry, either way up. */
record Alignment(Side upright, Side flipped) {
    /** Starts tried on each side: an oblong shape correlates about as well end to end. */
    private static final int STARTS = 2;

    /** The best warp on one side, and the entry's spot that it starts from. */
    record Side(double distance, int start) {}

    /** Aligns the probe with each entry, from the highest peaks of their correlation. */
    static List<Alignment> of(Probe probe, List<Signature> entries) {
        Side[] upright = sides(probe.upright(), entries);
        Side[] flipped = sides(probe.mirrored(), entries);
        return IntStream.range(0, entries.size())
                .mapToObj(i -> new Alignment(upright[i], flipped[i]))
                .toList();
    }

    double distance() {
        return Math.min(upright.distance(), flipped.distance());
    }

    /** Whether only the mirror image fits. A shape that is about symmetric counts as upright. */
    boolean mirrored() {
        return Margin.clear(Math.max(flipped.distance(), Signature.GRAIN), upright.distance());
    }

    private static Side[] sides(Signature query, List<Signature> entries) {
        Signature[] lanes = new Signature[STARTS * entries.size()];
        int[] starts = new int[lanes.length];
        for (int i = 0; i < entries.size(); i++) {
            float[] correlation = Correlator.correlation(query, entries.get(i));
            float[] peaks = peaks(correlation);
            for (int lane = STARTS * i; lane < STARTS * (i + 1); lane++) {
                lanes[lane] = entries.get(i);
                starts[lane] = summit(correlation, takeHighest(peaks));
            }
        }
        float[] distances = WarpLanes.distances(query, lanes, starts);
        Side[] sides = new Side[entries.size()];
        for (int i = 0; i < sides.length; i++) {
            int best = STARTS * i;
            for (int lane = best + 1; lane < STARTS * (i + 1); lane++) {
                best = distances[lane] < distances[best] ? lane : best;
            }
            sides[i] = new Side(distances[best] + query.holeGap(entries.get(i)), starts[best]);
        }
        return sides;
    }

    /** The local maxima of a cyclic sequence, with minus infinity between them. */
    private static float[] peaks(float[] values) {
        float[] peaks = new float[STATIONS];
        for (int i = 0; i < STATIONS; i++) {
            boolean peak = values[i] >= values[Signature.wrap(i - 1)] && values[i] > values[Signature.wrap(i + 1)];
            peaks[i] = peak ? values[i] : Float.NEGATIVE_INFINITY;
        }
        return peaks;
    }

    /** The spot nearest to the top of a parabola through a peak and the stations beside it. */
    private static int summit(float[] values, int peak) {
        float rise = values[peak] - values[Signature.wrap(peak - 1)];
        float fall = values[peak] - values[Signature.wrap(peak + 1)];
        return peak * PHASES + (rise >= 0 && fall > 0 ? Math.round(PHASES * (rise - fall) / (2 * (rise + fall))) : 0);
    }

    /** Removes the highest peak and gives its station, or 0 when none is left. */
    private static int takeHighest(float[] peaks) {
        int best = 0;
        for (int i = 1; i < STATIONS; i++) {
            best = peaks[i] > peaks[best] ? i : best;
        }
        peaks[best] = Float.NEGATIVE_INFINITY;
        return best;
    }
}
