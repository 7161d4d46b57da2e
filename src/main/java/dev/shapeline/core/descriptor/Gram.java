package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Ring;
import java.util.List;

/** Builds kernel matrices. Lengths are in units of the samples' rms radius, so no size of shape overflows. */
final class Gram {
    private final DescriptorSettings settings;
    private final Ring samples;
    private final double radius;

    Gram(DescriptorSettings settings, Ring samples) {
        this.settings = settings;
        this.samples = samples;
        int n = samples.size();
        double meanX = 0;
        double meanY = 0;
        for (int i = 0; i < n; i++) {
            meanX += samples.x(i);
            meanY += samples.y(i);
        }
        meanX /= n;
        meanY /= n;
        double squares = 0;
        for (int i = 0; i < n; i++) {
            double dx = samples.x(i) - meanX;
            double dy = samples.y(i) - meanY;
            squares += dx * dx + dy * dy;
        }
        this.radius = squares > 0 ? Math.sqrt(squares / n) : 1;
    }

    /** The kernel between all samples, not centred. Only the geodesic kernel looks at the holes. */
    double[][] matrix(List<Ring> holes) {
        int n = samples.size();
        double[][] matrix = settings.kernel() == Kernel.GEODESIC
                ? InnerDistance.between(samples, holes)
                : InnerDistance.straight(samples);
        if (settings.kernel().hasExponent() && settings.exponent() == 1) {
            double factor = -1 / radius;
            for (double[] row : matrix) {
                for (int j = 0; j < n; j++) {
                    row[j] *= factor;
                }
            }
            return matrix;
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = kernel(matrix[i][j]);
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }

    /** The kernel of two points at this distance, up to terms that centring removes. */
    double kernel(double distance) {
        Double sigma = settings.sigma();
        double r = distance / (sigma == null ? radius : sigma);
        return switch (settings.kernel()) {
            case TRIANGULAR, GEODESIC -> -StrictMath.pow(r, settings.exponent());
            case LINEAR -> -r * r / 2;
            case GAUSSIAN -> StrictMath.expm1(-r * r / 2);
        };
    }

    /** Moves the origin of the feature space to the samples' mean, in place, and returns the former row means. */
    static double[] centre(double[][] matrix) {
        int n = matrix.length;
        double[] means = new double[n];
        for (double[] row : matrix) {
            for (int j = 0; j < n; j++) {
                means[j] += row[j];
            }
        }
        double mean = 0;
        for (int j = 0; j < n; j++) {
            means[j] /= n;
            mean += means[j];
        }
        mean /= n;
        for (int i = 0; i < n; i++) {
            double[] row = matrix[i];
            double own = means[i];
            for (int j = 0; j < n; j++) {
                row[j] += mean - (own + means[j]);
            }
        }
        return means;
    }
}
