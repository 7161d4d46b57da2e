package dev.shapeline.core.match.fit;

import static dev.shapeline.core.match.fit.ArcSampler.FRAME;
import static dev.shapeline.core.match.fit.ArcSampler.ROW;

import dev.shapeline.core.geometry.Similarity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stretches of a query, in which those of entries are looked up. They are ordered by how much they bend, so that a search
 * reads only those that bend about as much as what it looks for. For one thread; all are added before the first search.
 */
public final class ArcTable {
    /** The coefficient that tells how much a stretch bends, from -1 to 1 and alike in both hands. */
    private static final int BEND = FRAME + 3;

    private static final int BINS = 64;

    /**
     * A pair of stretches.
     *
     * @param score 1 for the same shape, less for others
     * @param pose lays the query's on the entry's
     * @param place what the query's was added with
     */
    public record Likeness(double score, Similarity pose, double middleX, double middleY, int place) {
        /** The pose at another scale, with the middle of the stretch left where it is on the entry. */
        public Similarity atScale(double scale) {
            double factor = scale / pose.scale();
            return pose.then(new Similarity(factor, 0, (1 - factor) * middleX, (1 - factor) * middleY, false));
        }
    }

    private final float[] wanted = new float[ROW];
    private float[] rows = new float[ROW * BINS];
    private int[] places = new int[BINS];
    private int count;
    /** Where each bin's rows start, once they are ordered. */
    private int[] binStart = {};

    public void add(ArcSampler sampler, int arc, int place) {
        if (count == places.length) {
            rows = Arrays.copyOf(rows, 2 * rows.length);
            places = Arrays.copyOf(places, 2 * count);
        }
        sampler.describe(arc, rows, ROW * count);
        places[count++] = place;
    }

    public int count() {
        return count;
    }

    /** The stretch that is most like one of an entry's, in either hand; null if none scores more than {@code least}. */
    @Nullable
    public Likeness bestFor(Arcs entry, int arc, double least) {
        if (binStart.length == 0) {
            order();
        }
        entry.read(arc, wanted);
        float[] e = wanted;
        float[] q = rows;
        int u = FRAME;
        // Unit vectors whose product is above the least differ by less than this along any axis.
        double reach = Math.sqrt(Math.max(0, 2 * (1 - least)));
        int end = ROW * binStart[bin(e[BEND] + reach) + 1];
        float most = (float) least;
        int best = 0;
        for (int v = ROW * binStart[bin(e[BEND] - reach)] + FRAME; v < end; v += ROW) {
            // Mirroring conjugates the coefficients and, as it reverses the direction, negates every other one.
            float kept = (e[u] * q[v] + e[u + 3] * q[v + 3])
                    + (e[u + 4] * q[v + 4] + e[u + 7] * q[v + 7])
                    + e[u + 8] * q[v + 8];
            float negated = (e[u + 2] * q[v + 2] + e[u + 5] * q[v + 5]) + (e[u + 6] * q[v + 6] + e[u + 9] * q[v + 9]);
            float score = kept + Math.abs(negated);
            if (score > most) {
                most = score;
                best = negated < 0 ? -v : v;
            }
        }
        if (best == 0) {
            return null;
        }
        int at = Math.abs(best) - FRAME;
        Similarity flip = new Similarity(1, 0, 0, 0, best < 0);
        Similarity pose = frame(q, at).inverse().then(flip).then(frame(e, 0));
        return new Likeness(most, pose, e[0], e[1], places[at / ROW]);
    }

    /** A counting sort. */
    private void order() {
        binStart = new int[BINS + 2];
        for (int i = 0; i < count; i++) {
            binStart[bin(rows[ROW * i + BEND]) + 2]++;
        }
        for (int bin = 2; bin < binStart.length; bin++) {
            binStart[bin] += binStart[bin - 1];
        }
        float[] orderedRows = new float[ROW * count];
        int[] orderedPlaces = new int[count];
        for (int i = 0; i < count; i++) {
            int to = binStart[bin(rows[ROW * i + BEND]) + 1]++;
            System.arraycopy(rows, ROW * i, orderedRows, ROW * to, ROW);
            orderedPlaces[to] = places[i];
        }
        rows = orderedRows;
        places = orderedPlaces;
    }

    private static int bin(double bend) {
        return Math.max(0, Math.min(BINS - 1, (int) ((bend + 1) * BINS / 2)));
    }

    private static Similarity frame(float[] rows, int at) {
        return new Similarity(rows[at + 2], rows[at + 3], rows[at], rows[at + 1], false);
    }
}
