package dev.shapeline.core.match.rigid;

import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Stretches of an outline, each reduced to its first cosine coefficients and freed of position, size and rotation. An
 * entry keeps a few that each span half its outline, so that one is whole when a fifth of the outline is hidden.
 */
final class Arcs {
    static final double SPAN = 0.5;
    static final int OF_ENTRY = 6;
    /** An outline is averaged over this part of its length to either side. */
    static final int SMOOTHING = 48;

    private static final int RING_POINTS = 128;
    private static final int POINTS = 12;
    private static final int COEFFICIENTS = 5;

    /** The centre, the complex factor that was divided out, then the unit vector of coefficients. */
    private static final int STRIDE = 4 + 2 * COEFFICIENTS;

    private static final double[] BASIS = new double[COEFFICIENTS * POINTS];

    static {
        for (int i = 0; i < BASIS.length; i++) {
            int k = i / POINTS + 1;
            BASIS[i] = StrictMath.cos(Math.PI * k * (i % POINTS + 0.5) / POINTS);
        }
    }

    /** A pair of stretches: 1 for the same shape, less for others. */
    record Likeness(double score, Similarity pose, double middleX, double middleY) {
        /** The pose at another scale, with the middle of the stretch left where it is on the entry. */
        Similarity atScale(double scale) {
            double factor = scale / pose.scale();
            return pose.then(new Similarity(factor, 0, (1 - factor) * middleX, (1 - factor) * middleY, false));
        }
    }

    private final float[] data;

    private Arcs(float[] data) {
        this.data = data;
    }

    /** Stretches that each span a share of a {@link #smoothed} outline, from evenly spaced starts. */
    Arcs(Ring outline, int count, double span) {
        data = new float[STRIDE * count];
        double[] xy = outline.toArray();
        int n = outline.size();
        double[] x = new double[POINTS];
        double[] y = new double[POINTS];
        double[] coefficients = new double[2 * COEFFICIENTS];
        int[] offsets = new int[POINTS];
        double[] fractions = new double[POINTS];
        for (int j = 0; j < POINTS; j++) {
            double position = n * span * (j + 0.5) / POINTS;
            offsets[j] = (int) position;
            fractions[j] = position - offsets[j];
        }
        for (int arc = 0; arc < count; arc++) {
            int start = n * arc / count;
            for (int j = 0; j < POINTS; j++) {
                int from = 2 * (start + offsets[j] < n ? start + offsets[j] : start + offsets[j] - n);
                int to = from + 2 == 2 * n ? 0 : from + 2;
                x[j] = xy[from] + fractions[j] * (xy[to] - xy[from]);
                y[j] = xy[from + 1] + fractions[j] * (xy[to + 1] - xy[from + 1]);
            }
            describe(x, y, coefficients, STRIDE * arc);
        }
    }

    /** The outline without noise and fine teeth, which would lengthen it unevenly, at even steps of what is left. */
    static Ring smoothed(Boundary boundary) {
        return smoothed(boundary, 0, boundary.ringStart[1] / SMOOTHING).resample(RING_POINTS);
    }

    /** Each sample of a ring, averaged with so many to either side. */
    static Ring smoothed(Boundary boundary, int ring, int reach) {
        int first = boundary.ringStart[ring];
        int n = boundary.ringStart[ring + 1] - first;
        double[] xy = new double[2 * n];
        double share = 1.0 / (2 * reach + 1);
        double sumX = 0;
        double sumY = 0;
        for (int i = -reach; i < reach; i++) {
            sumX += boundary.x[first + (i < 0 ? i + n : i)];
            sumY += boundary.y[first + (i < 0 ? i + n : i)];
        }
        for (int i = 0; i < n; i++) {
            int entering = first + (i + reach < n ? i + reach : i + reach - n);
            int leaving = first + (i < reach ? i - reach + n : i - reach);
            xy[2 * i] = (sumX + boundary.x[entering]) * share;
            xy[2 * i + 1] = (sumY + boundary.y[entering]) * share;
            sumX += boundary.x[entering] - boundary.x[leaving];
            sumY += boundary.y[entering] - boundary.y[leaving];
        }
        return Ring.of(xy);
    }

    int count() {
        return data.length / STRIDE;
    }

    /** How much of a stretch is a straight line: 1 for all of it. */
    double straightness(int arc) {
        return data[STRIDE * arc + 4];
    }

    /** These stretches without those that are not wanted. */
    Arcs only(IntPredicate wanted) {
        float[] kept = new float[data.length];
        int size = 0;
        for (int arc = 0; arc < count(); arc++) {
            if (wanted.test(arc)) {
                System.arraycopy(data, STRIDE * arc, kept, STRIDE * size++, STRIDE);
            }
        }
        return new Arcs(Arrays.copyOf(kept, STRIDE * size));
    }

    /** The stretch of {@code query} that is most like one of these, in either hand, with the map that lays it on; null if none scores more than {@code least}. */
    @Nullable
    Likeness bestIn(Arcs query, int arc, double least) {
        float[] e = data;
        float[] q = query.data;
        int u = STRIDE * arc + 4;
        float most = -2;
        int best = 0;
        for (int v = 4; v < q.length; v += STRIDE) {
            // Mirroring conjugates the coefficients and, as it reverses the direction, negates every other one.
            float kept =
                    e[u] * q[v] + e[u + 3] * q[v + 3] + e[u + 4] * q[v + 4] + e[u + 7] * q[v + 7] + e[u + 8] * q[v + 8];
            float negated = e[u + 2] * q[v + 2] + e[u + 5] * q[v + 5] + e[u + 6] * q[v + 6] + e[u + 9] * q[v + 9];
            float score = kept + Math.abs(negated);
            if (score > most) {
                most = score;
                best = negated < 0 ? -v : v;
            }
        }
        if (!(most > least)) {
            return null;
        }
        Similarity flip = new Similarity(1, 0, 0, 0, best < 0);
        return new Likeness(
                most, query.frame(Math.abs(best) - 4).inverse().then(flip).then(frame(u - 4)), e[u - 4], e[u - 3]);
    }

    private Similarity frame(int at) {
        return new Similarity(data[at + 2], data[at + 3], data[at], data[at + 1], false);
    }

    private void describe(double[] x, double[] y, double[] c, int at) {
        // The basis is even or odd about the middle, so each half of the stretch is folded onto the other.
        double sumX = 0;
        double sumY = 0;
        for (int j = 0, far = POINTS - 1; j < far; j++, far--) {
            double evenX = x[j] + x[far];
            double evenY = y[j] + y[far];
            x[far] = x[j] - x[far];
            y[far] = y[j] - y[far];
            x[j] = evenX;
            y[j] = evenY;
            sumX += evenX;
            sumY += evenY;
        }
        double norm = 1e-20;
        for (int k = 0; k < COEFFICIENTS; k++) {
            int first = k % 2 == 0 ? POINTS / 2 : 0;
            double sign = k % 2 == 0 ? -1 : 1;
            double re = k == 0 ? 1e-10 : 0;
            double im = 0;
            for (int j = first; j < first + POINTS / 2; j++) {
                re += BASIS[k * POINTS + j] * x[j];
                im += BASIS[k * POINTS + j] * y[j];
            }
            c[2 * k] = sign * re;
            c[2 * k + 1] = sign * im;
            norm += re * re + im * im;
        }
        double stretch = Math.sqrt(norm / (c[0] * c[0] + c[1] * c[1]));
        double a = c[0] * stretch;
        double b = c[1] * stretch;
        double perNorm = 1 / norm;
        data[at] = (float) (sumX / POINTS);
        data[at + 1] = (float) (sumY / POINTS);
        data[at + 2] = (float) a;
        data[at + 3] = (float) b;
        for (int k = 0; k < COEFFICIENTS; k++) {
            data[at + 4 + 2 * k] = (float) ((c[2 * k] * a + c[2 * k + 1] * b) * perNorm);
            data[at + 5 + 2 * k] = (float) ((c[2 * k + 1] * a - c[2 * k] * b) * perNorm);
        }
    }
}
