package dev.shapeline.core.descriptor;

import java.util.Arrays;

/**
 * Reduces a symmetric matrix to tridiagonal form (Golub and Van Loan, section 8.3), shaped for the C2 compiler.
 *
 * <p>C2 vectorises a loop only when it is short, reads every array at the same index and sums nothing across that
 * index. So both triangles are kept, which turns the matrix-vector product into a sum of rows, and the matrix shrinks
 * from its far corner, so that all rows start at zero. No sum is reordered, and every JIT tier gives the same bits.
 */
final class Householder {
    /** A row whose squared length is below this is taken as already reduced. Entries are at most about 1. */
    private static final double NEGLIGIBLE = 1e-280;

    private Householder() {}

    /** Overwrites the matrix. */
    static Tridiagonal reduce(double[][] matrix) {
        int n = matrix.length;
        double[] diagonal = new double[n];
        double[] squares = new double[n];
        // The update of one step, x and y, is applied during the next, while each row is in the cache for its product.
        double[] x = new double[n];
        double[] y = new double[n];
        double[] w = new double[n];
        for (int m = n - 1; m > 0; m--) {
            double[] v = matrix[m];
            subtract(v, x[m], y, y[m], x, m + 1);
            diagonal[m] = v[m];
            double squared = dot(v, v, m);
            squares[m - 1] = squared;
            double beta = 0;
            if (m > 1 && squared >= NEGLIGIBLE) {
                double norm = Math.copySign(Math.sqrt(squared), v[m - 1]);
                beta = 1 / (squared + norm * v[m - 1]);
                v[m - 1] += norm;
            }
            updateAndMultiply(matrix, x, y, v, w, m);
            double shift = beta * dot(v, w, m) / 2;
            for (int i = 0; i < m; i++) {
                y[i] = beta * (w[i] - shift * v[i]);
            }
            x = v;
        }
        diagonal[0] = matrix[0][0];
        return new Tridiagonal(diagonal, squares);
    }

    private static void updateAndMultiply(
            double[][] matrix, double[] x, double[] y, double[] v, double[] product, int m) {
        Arrays.fill(product, 0, m, 0);
        int j = 0;
        for (; j + 3 < m; j += 4) {
            for (int k = j; k < j + 4; k++) {
                subtract(matrix[k], x[k], y, y[k], x, m);
            }
            addFour(product, matrix, v, j, m);
        }
        for (; j < m; j++) {
            double[] row = matrix[j];
            subtract(row, x[j], y, y[j], x, m);
            double weight = v[j];
            for (int i = 0; i < m; i++) {
                product[i] += weight * row[i];
            }
        }
    }

    private static void addFour(double[] sum, double[][] matrix, double[] weights, int first, int m) {
        double[] row0 = matrix[first];
        double[] row1 = matrix[first + 1];
        double[] row2 = matrix[first + 2];
        double[] row3 = matrix[first + 3];
        double a = weights[first];
        double b = weights[first + 1];
        double c = weights[first + 2];
        double d = weights[first + 3];
        for (int i = 0; i < m; i++) {
            sum[i] += (a * row0[i] + b * row1[i]) + (c * row2[i] + d * row3[i]);
        }
    }

    private static void subtract(double[] row, double a, double[] x, double b, double[] y, int m) {
        for (int i = 0; i < m; i++) {
            row[i] -= a * x[i] + b * y[i];
        }
    }

    private static double dot(double[] x, double[] y, int m) {
        double sum = 0;
        for (int i = 0; i < m; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }
}
