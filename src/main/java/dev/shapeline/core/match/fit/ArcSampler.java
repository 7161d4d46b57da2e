package dev.shapeline.core.match.fit;

import dev.shapeline.core.geometry.Ring;

/**
 * Reduces stretches of a ring to their first cosine coefficients, freed of position, size and rotation. For one thread.
 */
public final class ArcSampler {
    private static final int POINTS = 12;
    private static final int COEFFICIENTS = 5;
    /** A row holds the centre, the complex factor that was divided out, then the unit vector of coefficients. */
    public static final int FRAME = 4;

    public static final int ROW = FRAME + 2 * COEFFICIENTS;
    /** The cosines at the first half of the points. The other half repeats them, negated for every other coefficient. */
    private static final double[] BASIS = new double[COEFFICIENTS * POINTS / 2];

    static {
        for (int i = 0; i < BASIS.length; i++) {
            int k = i / (POINTS / 2) + 1;
            BASIS[i] = StrictMath.cos(Math.PI * k * (i % (POINTS / 2) + 0.5) / POINTS);
        }
    }

    /** The stretches start at even steps, a whole number of which lie between two points, so all share one set of points. */
    private final double[] x;

    private final double[] y;
    private final int stride;
    private final int count;
    private final double step;
    private final double[] c = new double[2 * COEFFICIENTS + 2];

    /** For at least so many stretches, that each span a share of a ring whose vertices are evenly spaced. */
    public ArcSampler(Ring ring, double span, int fewest) {
        int n = ring.size();
        stride = Math.max(1, (int) Math.ceil(fewest * span / POINTS));
        count = (int) Math.ceil(POINTS * stride / span);
        step = n * span / (POINTS * stride);
        x = new double[count + (POINTS - 1) * stride];
        y = new double[x.length];
        for (int j = 0; j < x.length; j++) {
            double position = (j + stride / 2.0) * step;
            int whole = (int) position;
            int from = whole < n ? whole : whole % n;
            int to = from + 1 == n ? 0 : from + 1;
            x[j] = ring.x(from) + (position - whole) * (ring.x(to) - ring.x(from));
            y[j] = ring.y(from) + (position - whole) * (ring.y(to) - ring.y(from));
        }
    }

    public int count() {
        return count;
    }

    /** The vertex in the middle of a stretch, counted on past the ring's last. */
    public int middle(int arc) {
        return (int) ((arc + stride * POINTS / 2.0) * step);
    }

    /** Writes the row of a stretch. */
    void describe(int arc, float[] rows, int at) {
        transform(x, arc, 0);
        transform(y, arc, 1);
        c[2] += 1e-10;
        double norm = 1e-20;
        for (int i = 2; i < 2 * COEFFICIENTS + 2; i += 2) {
            norm += c[i] * c[i] + c[i + 1] * c[i + 1];
        }
        double stretch = Math.sqrt(norm / (c[2] * c[2] + c[3] * c[3]));
        double a = c[2] * stretch;
        double b = c[3] * stretch;
        double perNorm = 1 / norm;
        rows[at] = (float) (c[0] * (1.0 / POINTS));
        rows[at + 1] = (float) (c[1] * (1.0 / POINTS));
        rows[at + 2] = (float) a;
        rows[at + 3] = (float) b;
        for (int i = 2; i < 2 * COEFFICIENTS + 2; i += 2) {
            rows[at + 2 + i] = (float) ((c[i] * a + c[i + 1] * b) * perNorm);
            rows[at + 3 + i] = (float) ((c[i + 1] * a - c[i] * b) * perNorm);
        }
    }

    /** The sum and the coefficients of one coordinate, with each half of the stretch folded onto the other. */
    private void transform(double[] values, int arc, int part) {
        double sum = 0;
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        double fifth = 0;
        for (int j = 0; j < POINTS / 2; j++) {
            double near = values[arc + j * stride];
            double far = values[arc + (POINTS - 1 - j) * stride];
            sum += near + far;
            first += BASIS[j] * (near - far);
            second += BASIS[POINTS / 2 + j] * (near + far);
            third += BASIS[2 * POINTS / 2 + j] * (near - far);
            fourth += BASIS[3 * POINTS / 2 + j] * (near + far);
            fifth += BASIS[4 * POINTS / 2 + j] * (near - far);
        }
        c[part] = sum;
        c[2 + part] = first;
        c[4 + part] = second;
        c[6 + part] = third;
        c[8 + part] = fourth;
        c[10 + part] = fifth;
    }
}
