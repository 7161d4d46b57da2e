package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Fft;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;

/**
 * The length that a ray from the origin runs inside the outline, and inside holes, as two Fourier series in the ray's
 * angle. Turning a shape shifts both, so one correlation scores every rotation in both hands. Unlike a series in arc
 * length it is not stretched by a staircase or a chip, and holes take part, so a keyway picks among a gear's teeth.
 *
 * <p>Coefficients are scaled so that the Euclidean distance of two signatures is the root mean square gap of the lengths.
 */
public final class PolarSignature {
    static final int ANGLES = 256;
    static final Fft FFT = new Fft(ANGLES);
    public static final int HARMONICS = 96;

    /** The first harmonic of each band, and the end of the last. */
    private static final int[] OUTLINE_BANDS = {1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 15, 23, 39, HARMONICS};

    private static final int[] HOLE_BANDS = {0, 1, 2, 3, 5, HARMONICS};
    public static final int BANDS = OUTLINE_BANDS.length + HOLE_BANDS.length - 2;
    private static final double ROUNDISH = 0.03;
    private static final short[] NO_HOLES = new short[2 * HARMONICS];

    /** Real and imaginary parts, harmonic by harmonic, in steps of {@link #unit}: half the memory of floats. */
    final short[] outline = new short[2 * HARMONICS];

    final short[] holes;
    final double unit;

    final double energy;

    /** Whether the outline is a circle but for fine features, so that no long stretch of it shows how it is turned. */
    public final boolean roundish;

    /** Whether those features are several dozen teeth. */
    final boolean finelyToothed;

    private final double reliefPower;

    /** The signature of a boundary after a move. */
    public PolarSignature(Boundary boundary, Similarity move) {
        this(boundary, move, Double.POSITIVE_INFINITY);
    }

    /** The same of what lies within a radius. */
    public PolarSignature(Boundary boundary, Similarity move, double radius) {
        double[] re = new double[ANGLES + 2];
        double[] im = new double[ANGLES + 2];
        for (int r = 0; r < boundary.rings.size(); r++) {
            sweep(boundary, r, move, radius, r == 0 ? re : im);
        }
        for (int bin = 1; bin < ANGLES; bin++) {
            re[bin] += re[bin - 1];
            im[bin] += im[bin - 1];
        }
        FFT.forward(re, im);
        boolean holed = boundary.rings.size() > 1;
        holes = holed ? new short[2 * HARMONICS] : NO_HOLES;
        double[] parts = new double[4 * HARMONICS];
        double largest = Double.MIN_NORMAL;
        for (int k = 0; k < HARMONICS; k++) {
            // Two real series were transformed as one complex one; their symmetries part them again.
            int back = (ANGLES - k) % ANGLES;
            double scale = (move.mirrored() ? -1 : 1) * (k == 0 ? 1 : Math.sqrt(2)) / (2 * ANGLES);
            parts[4 * k] = scale * (re[k] + re[back]);
            parts[4 * k + 1] = scale * (im[k] - im[back]);
            parts[4 * k + 2] = scale * (im[k] + im[back]);
            parts[4 * k + 3] = scale * (re[back] - re[k]);
        }
        for (double part : parts) {
            largest = Math.abs(part) > largest ? Math.abs(part) : largest;
        }
        unit = largest / Short.MAX_VALUE;
        double perUnit = 1 / unit;
        for (int i = 0; i < outline.length; i++) {
            int at = 2 * i - (i & 1);
            outline[i] = (short) Math.rint(parts[at] * perUnit);
            if (holed) {
                holes[i] = (short) Math.rint(parts[at + 2] * perUnit);
            }
        }
        energy = power(outline, 0, HARMONICS) + power(holes, 0, HARMONICS);
        reliefPower = power(outline, 1, HARMONICS);
        roundish = power(outline, 2, 9) < ROUNDISH * ROUNDISH;
        finelyToothed = roundish && power(outline, 40, HARMONICS) > 0.5 * reliefPower;
    }

    /** The amplitude of the outline's harmonics that are not multiples of {@code order}. */
    public double relief(int order) {
        double sum = 0;
        for (int k = order; k < HARMONICS; k += order) {
            sum += power(outline, k, k + 1);
        }
        return Math.sqrt(Math.max(0, reliefPower - sum));
    }

    /**
     * Writes the amplitude of each band of harmonics. They do not change with rotation or hand, and their distance is
     * never more than that of the signatures at the best rotation.
     */
    public void bands(float[] into, int at) {
        bands(holes, HOLE_BANDS, into, bands(outline, OUTLINE_BANDS, into, at));
    }

    private int bands(short[] series, int[] limits, float[] into, int at) {
        for (int band = 0; band + 1 < limits.length; band++) {
            into[at + band] = (float) Math.sqrt(power(series, limits[band], limits[band + 1]));
        }
        return at + limits.length - 1;
    }

    private double power(short[] series, int from, int to) {
        long sum = 0;
        for (int i = 2 * from; i < 2 * to; i++) {
            sum += (long) series[i] * series[i];
        }
        return sum * unit * unit;
    }

    /**
     * Adds each edge's radius to the angles that it sweeps, with the sign of its sweep, as a step up where it starts and
     * a step down where it ends. The running sum of the steps is the series.
     */
    private static void sweep(Boundary boundary, int ring, Similarity move, double radius, double[] steps) {
        int first = boundary.ringStart[ring];
        int last = boundary.ringStart[ring + 1] - 1;
        double[] radii = new double[last - first + 3];
        double[] angles = new double[radii.length];
        for (int i = first; i <= last; i++) {
            double x = move.x(boundary.x[i], boundary.y[i]);
            double y = move.y(boundary.x[i], boundary.y[i]);
            radii[i - first + 1] = Math.min(radius, Math.sqrt(x * x + y * y));
            angles[i - first + 1] = angle(x, y);
        }
        radii[0] = radii[radii.length - 2];
        radii[radii.length - 1] = radii[1];
        angles[radii.length - 1] = angles[1];
        for (int i = 1; i < radii.length - 1; i++) {
            double rise = (radii[i + 1] - radii[i - 1]) / 2;
            int bin = (int) angles[i];
            double late = rise * (angles[i] - bin);
            steps[bin] += rise - late;
            steps[bin + 1] += late;
            double turn = angles[i + 1] - angles[i];
            if (Math.abs(turn) > ANGLES / 2.0) {
                steps[0] -= Math.copySign((radii[i] + radii[i + 1]) / 2, turn); // It crossed the seam of the angles.
            }
        }
    }

    /** The direction opposite to (x, y) in bins, from 0 up to {@link #ANGLES}, at a fraction of atan2's cost. */
    private static double angle(double x, double y) {
        double t = (Math.abs(y) - Math.abs(x)) / (Math.abs(y) + Math.abs(x) + 1e-300);
        double s = t * t;
        double fromUpright = Math.PI / 4 - t * (0.9992150 + s * (-0.3211819 + s * (0.1462766 - s * 0.0389929)));
        double half = Math.PI / 2 - Math.copySign(fromUpright, x);
        return ANGLES / 2.0 + Math.copySign(half, y) * (ANGLES / (2 * Math.PI));
    }
}
