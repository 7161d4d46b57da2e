package dev.shapeline.core.match.rigid;

import dev.shapeline.core.geometry.Ring;

/**
 * Reduces stretches of a ring to their first cosine coefficients, freed of position, size and rotation. For one thread.
 */
final class ArcSampler {
    private static final int POINTS = 12;
    private static final int COEFFICIENTS = 5;
    /** A row holds the centre, the complex factor that was divided out, then the unit vector of coefficients. */
    static final int FRAME = 4;

    static final int ROW = FRAME + 2 * COEFFICIENTS;
    private static final double[] BASIS = new double[COEFFICIENTS * POINTS];

    static {
        for (int i = 0; i < BASIS.length; i++) {
            int k = i / POINTS + 1;
            BASIS[i] = StrictMath.cos(Math.PI * k * (i % POINTS + 0.5) / POINTS);
        }
    }

    private final Ring ring;
    private final int[] offsets = new int[POINTS];
    private final double[] fractions = new double[POINTS];
    private final double[] x = new double[POINTS];
    private final double[] y = new double[POINTS];
    private final double[] c = new double[2 * COEFFICIENTS];

    /** For stretches that each span a share of a ring whose vertices are evenly spaced. */
    ArcSampler(Ring ring, double span) {
        this.ring = ring;
        for (int j = 0; j < POINTS; j++) {
            double position = ring.size() * span * (j + 0.5) / POINTS;
            offsets[j] = (int) position;
            fractions[j] = position - offsets[j];
        }
    }

    /** Writes the row of the stretch that starts at a vertex. */
    void describe(int start, float[] rows, int at) {
        int n = ring.size();
        for (int j = 0; j < POINTS; j++) {
            int from = start + offsets[j] < n ? start + offsets[j] : start + offsets[j] - n;
            int to = from + 1 == n ? 0 : from + 1;
            x[j] = ring.x(from) + fractions[j] * (ring.x(to) - ring.x(from));
            y[j] = ring.y(from) + fractions[j] * (ring.y(to) - ring.y(from));
        }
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
            for (int j = 0; j < POINTS / 2; j++) {
                re += BASIS[k * POINTS + first + j] * x[first + j];
                im += BASIS[k * POINTS + first + j] * y[first + j];
            }
            c[2 * k] = sign * re;
            c[2 * k + 1] = sign * im;
            norm += re * re + im * im;
        }
        double stretch = Math.sqrt(norm / (c[0] * c[0] + c[1] * c[1]));
        double a = c[0] * stretch;
        double b = c[1] * stretch;
        double perNorm = 1 / norm;
        rows[at] = (float) (sumX * (1.0 / POINTS));
        rows[at + 1] = (float) (sumY * (1.0 / POINTS));
        rows[at + 2] = (float) a;
        rows[at + 3] = (float) b;
        for (int k = 0; k < COEFFICIENTS; k++) {
            rows[at + FRAME + 2 * k] = (float) ((c[2 * k] * a + c[2 * k + 1] * b) * perNorm);
            rows[at + FRAME + 1 + 2 * k] = (float) ((c[2 * k + 1] * a - c[2 * k] * b) * perNorm);
        }
    }
}
