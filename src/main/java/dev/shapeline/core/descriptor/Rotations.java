package dev.shapeline.core.descriptor;

import static dev.shapeline.core.descriptor.PolarSignature.HARMONICS;

import dev.shapeline.core.geometry.Fft;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The gap between two {@link PolarSignature}s at every rotation of the first, as it lies and mirrored. */
public final class Rotations {
    /** A turn about the origin, and the gap of the signatures after it. */
    public record Turn(Similarity move, double gap) {}

    /** Fine teeth make peaks too sharp for a parabola through the usual angles to tell which is the highest. */
    private static final int FINE_ANGLES = 1024;

    private static final Fft FINE_FFT = new Fft(FINE_ANGLES);

    private final int angles;
    private final double[] plain;
    private final double[] mirrored;
    private final double energy;
    private final double plainPeak;
    private final double mirroredPeak;

    public Rotations(PolarSignature from, PolarSignature to) {
        boolean fine = from.finelyToothed && to.finelyToothed;
        angles = fine ? FINE_ANGLES : PolarSignature.ANGLES;
        plain = new double[angles];
        mirrored = new double[angles];
        energy = from.energy + to.energy;
        double unit = from.unit * to.unit;
        for (int k = 0; k < HARMONICS; k++) {
            int r = 2 * k;
            int i = r + 1;
            double rr = unit * ((long) to.outline[r] * from.outline[r] + (long) to.holes[r] * from.holes[r]);
            double ii = unit * ((long) to.outline[i] * from.outline[i] + (long) to.holes[i] * from.holes[i]);
            double ri = unit * ((long) to.outline[r] * from.outline[i] + (long) to.holes[r] * from.holes[i]);
            double ir = unit * ((long) to.outline[i] * from.outline[r] + (long) to.holes[i] * from.holes[r]);
            // Both correlations are real, so one transform carries the plain one as its real part and the mirrored one
            // as its imaginary part.
            int back = -k & (angles - 1);
            plain[k] += (rr + ii) - (ir + ri);
            mirrored[k] += (ir - ri) + (rr - ii);
            plain[back] += (rr + ii) + (ir + ri);
            mirrored[back] += (rr - ii) - (ir - ri);
        }
        (fine ? FINE_FFT : PolarSignature.FFT).inverse(plain, mirrored);
        plainPeak = peak(plain);
        mirroredPeak = peak(mirrored);
    }

    /** The least gap of all. */
    public double gap() {
        return gapAt(Math.max(plainPeak, mirroredPeak));
    }

    public double gap(boolean flipped) {
        return gapAt(flipped ? mirroredPeak : plainPeak);
    }

    /** The turn of least gap in one hand. */
    public Similarity best(boolean flipped) {
        return turns(flipped, Double.POSITIVE_INFINITY, 1).get(0).move();
    }

    /** Up to {@code most} local minima in one hand whose gap is within {@code limit}, least first. */
    public List<Turn> turns(boolean flipped, double limit, int most) {
        double[] series = flipped ? mirrored : plain;
        record Minimum(double bin, double gap) {}
        List<Minimum> minima = new ArrayList<>();
        for (int i = 0; i < angles; i++) {
            if (isPeak(series, i) && gapAt(height(series, i)) <= limit) {
                minima.add(new Minimum(i + offset(series, i), gapAt(height(series, i))));
            }
        }
        if (minima.isEmpty() && gap(flipped) <= limit) {
            minima.add(new Minimum(0, gap(flipped))); // A circle's correlation is flat.
        }
        minima.sort(Comparator.comparingDouble(Minimum::gap));
        List<Turn> turns = new ArrayList<>();
        for (Minimum minimum : minima.subList(0, Math.min(most, minima.size()))) {
            // The series mirror in y, by conjugation; a Similarity mirrors in x, which is half a turn away.
            // A bin stands for the angle at its middle, which adds one bin when the order of the bins is reversed.
            double degrees = minimum.bin() * 360 / angles + (flipped ? 180 + 360.0 / PolarSignature.ANGLES : 0);
            turns.add(new Turn(Similarity.of(1, degrees, 0, 0, flipped), minimum.gap()));
        }
        return turns;
    }

    private double gapAt(double correlation) {
        return Math.sqrt(Math.max(0, energy - correlation));
    }

    private double peak(double[] series) {
        double most = series[0];
        for (int i = 0; i < angles; i++) {
            if (isPeak(series, i)) {
                most = Math.max(most, height(series, i));
            }
        }
        return most;
    }

    private boolean isPeak(double[] series, int i) {
        return series[i] > series[(i - 1) & (angles - 1)] && series[i] >= series[(i + 1) & (angles - 1)];
    }

    /** The vertex of the parabola through a peak and its neighbours. */
    private double offset(double[] series, int i) {
        double before = series[(i - 1) & (angles - 1)];
        double after = series[(i + 1) & (angles - 1)];
        return (after - before) / (2 * ((series[i] - before) + (series[i] - after)));
    }

    private double height(double[] series, int i) {
        return series[i] + offset(series, i) * (series[(i + 1) & (angles - 1)] - series[(i - 1) & (angles - 1)]) / 4;
    }
}
