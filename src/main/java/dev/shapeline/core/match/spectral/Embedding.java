package dev.shapeline.core.match.spectral;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.KernelPca;
import dev.shapeline.core.descriptor.Vectors;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.shape.Silhouette;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;

/**
 * An outline's samples projected on its leading kernel principal components, and the correspondences that pair nearest
 * projections (Sahbi 2007, equation 10).
 *
 * <p>The equation assumes that two shapes have the same eigenvectors. But each has an arbitrary sign, those of close
 * eigenvalues swap, and those of a repeated one spin freely. All three are one unknown orthogonal matrix. It is found by
 * Procrustes analysis, from the start points at which the two embeddings agree best whatever that matrix is.
 */
final class Embedding implements Index.Features {
    /** Pairs are interpolated between samples, so more would add little but time. */
    static final int POINTS = 96;

    private static final int COMPONENTS = 12;

    /** The components that are enough to find the start point. */
    private static final int COARSE = 4;

    /** Start points that score within this share of the best are the same to a symmetric outline. */
    private static final double AS_GOOD = 0.995;

    private static final int ROUNDS = 2;

    private final Ring samples;
    private final double[][] projections = new double[POINTS][COMPONENTS];

    Embedding(DescriptorSettings settings, Silhouette silhouette) {
        // The baseline kernels are too poor to pair points by, or change with scale.
        KernelPca pca = new KernelPca(
                settings.kernel().hasExponent() ? settings.uniform(POINTS) : new DescriptorSettings(POINTS, 1, 2),
                silhouette);
        samples = pca.samples();
        for (int k = 0; k < COMPONENTS; k++) {
            double[] component = pca.projections(k);
            for (int i = 0; i < POINTS; i++) {
                projections[i][k] = component[i];
            }
        }
    }

    Ring samples() {
        return samples;
    }

    /**
     * For each of this outline's samples, its partner on the other outline. A symmetric outline has several such
     * pairings: the list holds the best, and at most {@code limit - 1} that are as good.
     */
    List<Ring> partners(Embedding other, boolean mirrored, int limit) {
        double[] scores = new double[POINTS];
        for (int start = 0; start < POINTS; start++) {
            DMatrixRMaj cross = covariance(other.walk(start, mirrored), COARSE);
            scores[start] = Vectors.dot(cross.data, cross.data);
        }
        List<Integer> peaks = IntStream.range(0, POINTS)
                .filter(s -> scores[s] >= scores[(s + 1) % POINTS] && scores[s] >= scores[(s + POINTS - 1) % POINTS])
                .boxed()
                .sorted(Comparator.comparingDouble(s -> -scores[s]))
                .limit(limit)
                .toList();
        List<Ring> pairings = new ArrayList<>();
        for (int start : peaks) {
            if (scores[start] >= AS_GOOD * scores[peaks.get(0)]) {
                pairings.add(pair(other, other.walk(start, mirrored)));
            }
        }
        return pairings;
    }

    private double[][] walk(int start, boolean backwards) {
        double[][] walk = new double[POINTS][];
        for (int i = 0; i < POINTS; i++) {
            walk[i] = projections[(start + (backwards ? POINTS - i : i)) % POINTS];
        }
        return walk;
    }

    private DMatrixRMaj covariance(double[][] partners, int components) {
        DMatrixRMaj sum = new DMatrixRMaj(components, components);
        for (int i = 0; i < POINTS; i++) {
            for (int a = 0; a < components; a++) {
                for (int b = 0; b < components; b++) {
                    sum.data[a * components + b] += projections[i][a] * partners[i][b];
                }
            }
        }
        return sum;
    }

    private Ring pair(Embedding other, double[][] guess) {
        double[] xy = new double[2 * POINTS];
        for (int round = 0; round < ROUNDS; round++) {
            double[][] turned = turnedOnto(guess);
            for (int i = 0; i < POINTS; i++) {
                double position = other.nearest(turned[i]);
                int before = (int) position % POINTS;
                int after = (before + 1) % POINTS;
                double share = position - (int) position;
                guess[i] = other.projections[share < 0.5 ? before : after];
                xy[2 * i] = other.samples.x(before) + share * (other.samples.x(after) - other.samples.x(before));
                xy[2 * i + 1] = other.samples.y(before) + share * (other.samples.y(after) - other.samples.y(before));
            }
        }
        return Ring.of(xy);
    }

    /** These projections, under the orthogonal map that brings them nearest to the partners. */
    private double[][] turnedOnto(double[][] partners) {
        SingularValueDecomposition_F64<DMatrixRMaj> svd = DecompositionFactory_DDRM.svd(true, true, false);
        if (!svd.decompose(covariance(partners, COMPONENTS))) {
            throw new IllegalStateException("the alignment of the eigenvectors did not converge");
        }
        DMatrixRMaj map = CommonOps_DDRM.mult(svd.getU(null, false), svd.getV(null, true), null);
        return CommonOps_DDRM.mult(new DMatrixRMaj(projections), map, null).get2DData();
    }

    /** The place on the projected outline that is nearest to a point, in samples from its start. */
    private double nearest(double[] point) {
        double[] squared = new double[POINTS];
        int best = 0;
        for (int j = 0; j < POINTS; j++) {
            squared[j] = Vectors.squaredDistance(point, projections[j]);
            best = squared[j] < squared[best] ? j : best;
        }
        int side = squared[(best + 1) % POINTS] < squared[(best + POINTS - 1) % POINTS] ? 1 : -1;
        int neighbour = (best + POINTS + side) % POINTS;
        double edge = Vectors.squaredDistance(projections[best], projections[neighbour]);
        double along = edge + squared[best] - squared[neighbour];
        return POINTS + best + (along > 0 ? side * along / (2 * edge) : 0);
    }
}
