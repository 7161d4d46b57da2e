package dev.shapeline.core.match.spectral;

import dev.shapeline.core.descriptor.Vectors;
import java.util.Arrays;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * The span of some tangent vectors, and the tangent distance (Simard and others, 1998) along it: the least of
 * {@code |r - Tα|² + μ|α|²}. The spring μ keeps the slide within the reach of the linear approximation; without it a few
 * tangents would span a short descriptor whole, and every distance would be zero. Immutable.
 */
final class TangentPlane {
    /** μ, as a share of the tangents' mean squared length. */
    private static final double SPRING = 0.1;

    /** The plane with no tangents, whose distance is the Euclidean one. */
    static final TangentPlane POINT = new TangentPlane(new double[0][]);

    private final double[][] tangents;

    /** The Cholesky factor of {@code TᵀT + μI}, row by row. */
    private final double[] factor;

    TangentPlane(double[][] tangents) {
        this.tangents = tangents;
        int count = tangents.length;
        DMatrixRMaj products = new DMatrixRMaj(count, count);
        double squares = 0;
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= i; j++) {
                products.set(i, j, Vectors.dot(tangents[i], tangents[j]));
                products.set(j, i, products.get(i, j));
            }
            squares += products.get(i, i);
        }
        for (int i = 0; i < count; i++) {
            products.add(i, i, SPRING * squares / count + Double.MIN_NORMAL);
        }
        if (count > 0 && !new CholeskyDecompositionInner_DDRM(true).decompose(products)) {
            throw new IllegalStateException("the tangent vectors are not finite");
        }
        factor = products.data;
    }

    /** The span of both. */
    TangentPlane with(TangentPlane other) {
        if (tangents.length == 0 || other.tangents.length == 0) {
            return tangents.length == 0 ? other : this;
        }
        return new TangentPlane(Stream.concat(Arrays.stream(tangents), Arrays.stream(other.tangents))
                .toArray(double[][]::new));
    }

    /** The distance between two points, either of which may slide along this plane. Never above the Euclidean one. */
    double distance(double[] from, double[] to) {
        double squared = Vectors.squaredDistance(from, to);
        if (tangents.length > 0) {
            double[] gap = Vectors.difference(from, to);
            double[] along = new double[tangents.length];
            Arrays.setAll(along, l -> Vectors.dot(tangents[l], gap));
            TriangularSolver_DDRM.solveL(factor, along, along.length);
            squared -= Vectors.dot(along, along);
        }
        return Math.sqrt(Math.max(0, squared));
    }
}
