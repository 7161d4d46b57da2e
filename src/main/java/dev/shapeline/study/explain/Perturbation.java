package dev.shapeline.study.explain;

import dev.shapeline.core.descriptor.KernelPca;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;

/** An outline pushed along one kernel principal component (Sahbi 2007, sections 4.2 and 4.3). */
final class Perturbation {
    /** The largest change of a squared radius, as a share of their mean. */
    private static final double STRENGTH = 0.3;

    /** The most that a squared radius changes, as a share of itself, at all but the few samples nearest the centre. */
    private static final double DEEPEST = 0.6;

    private final Ring samples;
    private final double[] projections;

    Perturbation(KernelPca pca, int component) {
        samples = pca.samples();
        projections = pca.projections(component);
    }

    /**
     * Each sample moved along its ray from the centre by equation 14, {@code d² + 2γc}, with γ chosen to make the change
     * visible. The equation's constant γ² is left out: it carries no frequency, and at such a γ it would swell every
     * outline into a circle.
     */
    Ring outline() {
        int n = samples.size();
        double[] xy = samples.toArray();
        Point centre = samples.centroid();
        double[] squares = new double[n];
        Arrays.setAll(squares, i -> Math.pow(samples.point(i).distance(centre), 2));
        double largest = Arrays.stream(projections).map(Math::abs).max().orElse(0);
        double[] room = new double[n];
        Arrays.setAll(room, i -> squares[i] / Math.abs(projections[i]));
        Arrays.sort(room);
        double twoGamma =
                Math.min(STRENGTH * Arrays.stream(squares).average().orElse(0) / largest, DEEPEST * room[n / 50]);
        for (int i = 0; i < n; i++) {
            double stretch = Math.sqrt(Math.max(0, 1 + twoGamma * projections[i] / squares[i]));
            if (Double.isFinite(stretch)) {
                xy[2 * i] = centre.x() + stretch * (samples.x(i) - centre.x());
                xy[2 * i + 1] = centre.y() + stretch * (samples.y(i) - centre.y());
            }
        }
        return Ring.of(xy);
    }

    /**
     * The response of equation 15: the share of the change's energy at 0, 1, 2, ... cycles round the outline. All NaN
     * for a component that is empty. The number of samples need not be a power of two.
     */
    double[] response() {
        int n = projections.length;
        double[] cos = new double[n];
        double[] sin = new double[n];
        Arrays.setAll(cos, i -> Math.cos(2 * Math.PI * i / n));
        Arrays.setAll(sin, i -> Math.sin(2 * Math.PI * i / n));
        double[] energy = new double[n / 2 + 1];
        for (int cycles = 0; cycles < energy.length; cycles++) {
            double real = 0;
            double imaginary = 0;
            for (int i = 0; i < n; i++) {
                real += projections[i] * cos[cycles * i % n];
                imaginary += projections[i] * sin[cycles * i % n];
            }
            energy[cycles] = real * real + imaginary * imaginary;
        }
        double total = Arrays.stream(energy).sum();
        return Arrays.stream(energy).map(part -> part / total).toArray();
    }

    /** The centre of the {@link #response}, in cycles round the outline. */
    double meanFrequency() {
        double[] response = response();
        double mean = 0;
        for (int cycles = 0; cycles < response.length; cycles++) {
            mean += cycles * response[cycles];
        }
        return mean;
    }
}
