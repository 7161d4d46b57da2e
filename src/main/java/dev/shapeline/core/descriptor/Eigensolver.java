package dev.shapeline.core.descriptor;

import java.util.Arrays;

/** The two interchangeable ways to the eigenvalues of a symmetric matrix. They agree to rounding, not bit for bit. */
public enum Eigensolver {
    /** Householder reduction in loops that the JIT compiler vectorises, then root-free QL. The product uses this. */
    TUNED,
    /** EJML: the plain twin that tests and benchmarks compare with. */
    EJML;

    /** All eigenvalues in ascending order. The matrix may be overwritten. */
    double[] eigenvalues(double[][] symmetric) {
        double[] values = switch (this) {
            case TUNED -> Householder.reduce(symmetric).eigenvalues();
            case EJML -> Eigensystem.values(symmetric);
        };
        Arrays.sort(values);
        return values;
    }
}
