package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Silhouette;

/**
 * Kernel PCA of one outline with its eigenvectors, where {@link Descriptor} needs only the eigenvalues. Lengths are in
 * units of the samples' rms radius, so projections do not change with scale (Sahbi 2007, equation 4). Components count
 * from 0, and one whose eigenvalue is not above rounding projects everything on 0. Immutable.
 */
public final class KernelPca {
    private static final double ROUNDING = 1e-11;

    private final Ring samples;
    private final Gram gram;
    private final double[] means;
    private final Eigensystem eigen;

    public KernelPca(DescriptorSettings settings, Silhouette silhouette) {
        samples = Descriptor.sample(settings, silhouette);
        gram = new Gram(settings, samples);
        double[][] matrix = gram.matrix(silhouette.holes());
        means = Gram.centre(matrix);
        eigen = new Eigensystem(matrix);
    }

    public Ring samples() {
        return samples;
    }

    /** The projection of each sample on component k. */
    public double[] projections(int k) {
        double[] projections = eigen.vector(k);
        double length = length(k);
        for (int i = 0; i < projections.length; i++) {
            projections[i] *= length;
        }
        return projections;
    }

    /**
     * The projections of any point of the plane on the leading components. It is reached in a straight line, so the
     * result means nothing for the geodesic kernel.
     */
    public double[] project(Point point, int components) {
        double[] row = new double[samples.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = gram.kernel(point.distance(samples.point(i))) - means[i];
        }
        double[] projected = new double[components];
        for (int k = 0; k < components && length(k) > 0; k++) {
            double[] vector = eigen.vector(k);
            for (int i = 0; i < row.length; i++) {
                projected[k] += row[i] * vector[i] / length(k);
            }
        }
        return projected;
    }

    private double length(int k) {
        return eigen.value(k) > ROUNDING * eigen.value(0) ? Math.sqrt(eigen.value(k)) : 0;
    }
}
