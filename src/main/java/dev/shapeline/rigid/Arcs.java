package dev.shapeline.rigid;

import dev.shapeline.geometry.Ring;
import dev.shapeline.geometry.Similarity;

/**
 * Stretches of an outline, each reduced to its first cosine coefficients and freed of position, size and rotation. An
 * entry keeps a few that each span half its outline, so that one is whole when a fifth of the outline is hidden.
 */
final class Arcs {
    static final double SPAN = 0.5;
    private static final int OF_ENTRY = 6;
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

    /** The length of the smoothed outline. */
    final double perimeter;

    private final float[] data;

    /** An entry's stretches. */
    Arcs(Boundary boundary) {
        this(smoothed(boundary), OF_ENTRY, SPAN);
    }

    /** Stretches that each span a share of a {@link #smoothed} outline, from evenly spaced starts. */
    Arcs(Ring outline, int count, double span) {
        perimeter = outline.perimeter();
        data = new float[STRIDE * count];
        double[] x = new double[POINTS];
        double[] y = new double[POINTS];
        for (int arc = 0; arc < count; arc++) {
            for (int j = 0; j < POINTS; j++) {
                double position = RING_POINTS * ((double) arc / count + span * (j + 0.5) / POINTS);
                int from = (int) position % RING_POINTS;
                int to = (from + 1) % RING_POINTS;
                double along = position - (int) position;
                x[j] = outline.x(from) + along * (outline.x(to) - outline.x(from));
                y[j] = outline.y(from) + along * (outline.y(to) - outline.y(from));
            }
            describe(x, y, STRIDE * arc);
        }
    }

    /** The outline without noise and fine teeth, which would lengthen it unevenly, at even steps of what is left. */
    static Ring smoothed(Boundary boundary) {
        int n = boundary.ringStart[1];
        int reach = n / 48;
        double[] xy = new double[2 * n];
        double sumX = 0;
        double sumY = 0;
        for (int i = -2 * reach; i < n; i++) {
            sumX += boundary.x[(i + reach + n) % n];
            sumY += boundary.y[(i + reach + n) % n];
            if (i >= 0) {
                xy[2 * i] = sumX / (2 * reach + 1);
                xy[2 * i + 1] = sumY / (2 * reach + 1);
                sumX -= boundary.x[(i - reach + n) % n];
                sumY -= boundary.y[(i - reach + n) % n];
            }
        }
        return Ring.of(xy).resample(RING_POINTS);
    }

    int count() {
        return data.length / STRIDE;
    }

    /** The stretch of {@code query} that is most like one of these, in either hand, with the map that lays it on. */
    Likeness bestIn(Arcs query, int arc) {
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
        Similarity flip = new Similarity(1, 0, 0, 0, best < 0);
        return new Likeness(
                most, query.frame(Math.abs(best) - 4).inverse().then(flip).then(frame(u - 4)), e[u - 4], e[u - 3]);
    }

    private Similarity frame(int at) {
        return new Similarity(data[at + 2], data[at + 3], data[at], data[at + 1], false);
    }

    private void describe(double[] x, double[] y, int at) {
        double[] c = new double[2 * COEFFICIENTS];
        double norm = 1e-20;
        for (int k = 0; k < COEFFICIENTS; k++) {
            double re = k == 0 ? 1e-10 : 0;
            double im = 0;
            for (int j = 0; j < POINTS; j++) {
                re += BASIS[k * POINTS + j] * x[j];
                im += BASIS[k * POINTS + j] * y[j];
            }
            c[2 * k] = re;
            c[2 * k + 1] = im;
            norm += re * re + im * im;
        }
        double stretch = Math.sqrt(norm / (c[0] * c[0] + c[1] * c[1]));
        double a = c[0] * stretch;
        double b = c[1] * stretch;
        for (int j = 0; j < POINTS; j++) {
            data[at] += (float) (x[j] / POINTS);
            data[at + 1] += (float) (y[j] / POINTS);
        }
        data[at + 2] = (float) a;
        data[at + 3] = (float) b;
        for (int k = 0; k < COEFFICIENTS; k++) {
            data[at + 4 + 2 * k] = (float) ((c[2 * k] * a + c[2 * k + 1] * b) / norm);
            data[at + 5 + 2 * k] = (float) ((c[2 * k + 1] * a - c[2 * k] * b) / norm);
        }
    }
}
