package dev.shapeline.core.descriptor.learn;

import dev.shapeline.core.descriptor.Vectors;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * The second moments that every method learns from.
 *
 * @param within the covariance of samples about their label's mean: zero with one sample a label
 * @param between the covariance of those means, each weighted by its label's share of the samples
 * @param tangents the tangent vectors' second moment, with a trace of 1, or zero when there are none
 */
record Scatter(SimpleMatrix within, SimpleMatrix between, SimpleMatrix tangents, int samples, int labels) {
    /** A smaller trace is rounding, as that between copies of one shape. */
    private static final double NOISE = 1e-14;

    static Scatter of(Collection<List<double[]>> labels, SimpleMatrix tangents) {
        int size = tangents.getNumRows();
        List<double[]> all = labels.stream().flatMap(List::stream).toList();
        double[] centre = mean(all);
        double[][] within = new double[size][size];
        double[][] between = new double[size][size];
        for (List<double[]> label : labels) {
            double[] mean = mean(label);
            label.forEach(sample -> addOuter(within, Vectors.difference(sample, mean), 1.0 / all.size()));
            addOuter(between, Vectors.difference(mean, centre), (double) label.size() / all.size());
        }
        return new Scatter(
                new SimpleMatrix(within), new SimpleMatrix(between), unitTrace(tangents), all.size(), labels.size());
    }

    /** The sum of {@code v vᵀ}, with a trace of 1. It is not centred: a tangent and its opposite are one direction. */
    static SimpleMatrix moment(List<double[]> vectors, int size) {
        double[][] sum = new double[size][size];
        vectors.forEach(vector -> addOuter(sum, vector, 1));
        return unitTrace(new SimpleMatrix(sum));
    }

    /** The matrix over its trace, or zero when that is only rounding. */
    static SimpleMatrix unitTrace(SimpleMatrix matrix) {
        return matrix.scale(isZero(matrix) ? 0 : 1 / matrix.trace());
    }

    static boolean isZero(SimpleMatrix covariance) {
        return covariance.trace() < NOISE;
    }

    int size() {
        return within.getNumRows();
    }

    SimpleMatrix total() {
        return within.plus(between);
    }

    /** The same moments in the coordinates of a subspace, whose orthonormal basis is the columns. */
    Scatter in(SimpleMatrix basis) {
        return new Scatter(
                congruent(within, basis),
                congruent(between, basis),
                unitTrace(congruent(tangents, basis)),
                samples,
                labels);
    }

    /** {@code BᵀMB}. */
    static SimpleMatrix congruent(SimpleMatrix matrix, SimpleMatrix basis) {
        return basis.transpose().mult(matrix).mult(basis);
    }

    private static double[] mean(List<double[]> samples) {
        double[] mean = new double[samples.get(0).length];
        Arrays.setAll(
                mean, k -> samples.stream().mapToDouble(sample -> sample[k]).sum() / samples.size());
        return mean;
    }

    private static void addOuter(double[][] sum, double[] vector, double weight) {
        for (int i = 0; i < vector.length; i++) {
            double[] row = sum[i];
            double factor = weight * vector[i];
            for (int j = 0; j < vector.length; j++) {
                row[j] += factor * vector[j];
            }
        }
    }
}
