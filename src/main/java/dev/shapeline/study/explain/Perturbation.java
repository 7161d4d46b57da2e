package dev.shapeline.study.explain;

import dev.shapeline.core.descriptor.KernelPca;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;

/** An outline pushed along one kernel principal component (Sahbi 2007, sections 4.2 and 4.3). */
final class Perturbation {
    /** The largest move, as a share of the outline's reach from its centre. */
    private static final double STRENGTH = 0.16;

    /** A sample's normal is taken over this share of the outline to either side, so that teeth and noise do not turn it. */
    private static final double NORMAL_SPAN = 1.0 / 64;

    private final Ring samples;
    private final double[] projections;

    Perturbation(KernelPca pca, int component) {
        samples = pca.samples();
        projections = pca.projections(component);
    }

    /**
     * Each sample moved outwards in proportion to its projection, as its distance from the centre changes in equation 14.
     * The move is square to the outline: along the ray, as in the paper, a thin or hollow shape would only slide along itself.
     */
    Ring outline() {
        int n = samples.size();
        int span = (int) Math.ceil(NORMAL_SPAN * n);
        Point centre = samples.centroid();
        double reach = centre.distance(samples.point(samples.farthestFrom(centre)));
        double largest = Arrays.stream(projections).map(Math::abs).max().orElse(0);
        double[] xy = samples.toArray();
        for (int i = 0; i < n; i++) {
            Point before = samples.point((i + n - span) % n);
            Point after = samples.point((i + span) % n);
            double move = STRENGTH * reach * projections[i] / largest / before.distance(after);
            if (Double.isFinite(move)) {
                xy[2 * i] += move * (after.y() - before.y());
                xy[2 * i + 1] -= move * (after.x() - before.x());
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
