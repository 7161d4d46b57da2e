package dev.shapeline.core.descriptor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** The eigenvalues and unit eigenvectors of a symmetric matrix, largest first, by EJML. Immutable. */
public final class Eigensystem {
    private final double[] values;
    private final double[][] vectors;

    /** Leaves the matrix as it is. */
    public Eigensystem(double[][] symmetric) {
        EigenDecomposition_F64<DMatrixRMaj> solver = decompose(symmetric, true);
        int[] order = IntStream.range(0, symmetric.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -solver.getEigenvalue(i).real))
                .mapToInt(i -> i)
                .toArray();
        values = Arrays.stream(order)
                .mapToDouble(i -> solver.getEigenvalue(i).real)
                .toArray();
        vectors = Arrays.stream(order)
                .mapToObj(i -> Objects.requireNonNull(solver.getEigenVector(i)).data)
                .toArray(double[][]::new);
    }

    public double value(int k) {
        return values[k];
    }

    /** Its sign is arbitrary, and so is its direction among those of a repeated eigenvalue. */
    public double[] vector(int k) {
        return Arrays.copyOf(vectors[k], values.length);
    }

    /** The eigenvalues alone, in no order. */
    static double[] values(double[][] symmetric) {
        EigenDecomposition_F64<DMatrixRMaj> solver = decompose(symmetric, false);
        double[] values = new double[symmetric.length];
        Arrays.setAll(values, i -> solver.getEigenvalue(i).real);
        return values;
    }

    private static EigenDecomposition_F64<DMatrixRMaj> decompose(double[][] symmetric, boolean withVectors) {
        EigenDecomposition_F64<DMatrixRMaj> solver = DecompositionFactory_DDRM.eig(symmetric.length, withVectors, true);
        if (!solver.decompose(new DMatrixRMaj(symmetric))) {
            throw new IllegalStateException("the eigenvalues did not converge");
        }
        return solver;
    }
}
