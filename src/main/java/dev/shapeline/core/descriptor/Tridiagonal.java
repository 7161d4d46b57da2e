package dev.shapeline.core.descriptor;

/**
 * A symmetric tridiagonal matrix, and its eigenvalues by the root-free QL iteration of Pal, Walker and Kahan (Parlett,
 * The Symmetric Eigenvalue Problem, section 8.15).
 */
final class Tridiagonal {
    /** An off-diagonal entry counts as zero below this share of the matrix's norm; no eigenvalue moves by more. */
    private static final double PRECISION = 1e-13;

    private static final int MAX_SWEEPS = 60;

    private final double[] diagonal;
    private final double[] squares;

    /** Takes over both arrays: {@code squares[i]} is the square of the entry between rows i and i + 1. */
    Tridiagonal(double[] diagonal, double[] squares) {
        this.diagonal = diagonal;
        this.squares = squares;
    }

    /** The eigenvalues in no order. Call it once. */
    double[] eigenvalues() {
        int n = diagonal.length;
        double squaredNorm = 0;
        for (int i = 0; i < n; i++) {
            squaredNorm = Math.max(squaredNorm, diagonal[i] * diagonal[i] + squares[i]);
        }
        double negligible = PRECISION * PRECISION * squaredNorm;
        for (int first = 0; first < n - 1; first++) {
            for (int sweeps = 0; squares[first] > negligible; sweeps++) {
                if (sweeps == MAX_SWEEPS) {
                    throw new IllegalStateException("the eigenvalues did not converge");
                }
                int last = first + 1;
                while (last < n - 1 && squares[last] > negligible) {
                    last++;
                }
                sweep(first, last, wilkinsonShift(first));
            }
        }
        return diagonal;
    }

    /** The eigenvalue of the leading 2 by 2 block that is nearer to its first entry. */
    private double wilkinsonShift(int first) {
        double half = (diagonal[first + 1] - diagonal[first]) / 2;
        return diagonal[first] - squares[first] / (half + Math.copySign(Math.sqrt(half * half + squares[first]), half));
    }

    private void sweep(int first, int last, double shift) {
        double cosine2 = 1;
        double sine2 = 0;
        double gamma = diagonal[last] - shift;
        double pivot2 = gamma * gamma;
        for (int i = last - 1; i >= first; i--) {
            double square = squares[i];
            double sum = pivot2 + square;
            squares[i + 1] = sine2 * sum;
            double previousCosine2 = cosine2;
            double previousGamma = gamma;
            cosine2 = pivot2 / sum;
            sine2 = square / sum;
            // The secant is divided out beside the cosine, not after it: each step then waits for one division.
            double secant2 = sum / pivot2;
            gamma = cosine2 * (diagonal[i] - shift) - sine2 * previousGamma;
            diagonal[i + 1] = previousGamma + (diagonal[i] - gamma);
            pivot2 = secant2 < Double.POSITIVE_INFINITY ? gamma * gamma * secant2 : previousCosine2 * square;
        }
        squares[first] = sine2 * pivot2;
        diagonal[first] = shift + gamma;
    }
}
