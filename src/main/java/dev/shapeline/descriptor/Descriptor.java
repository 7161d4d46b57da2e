package dev.shapeline.descriptor;

import dev.shapeline.geometry.Ring;
import dev.shapeline.geometry.Silhouette;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** The similarity-invariant kernel PCA descriptor of Sahbi (2007). Safe to share between threads. */
public final class Descriptor {
    private final DescriptorSettings settings;

    public Descriptor(DescriptorSettings settings) {
        this.settings = settings;
    }

    /** The points of the outline that the descriptor is computed on. */
    public Ring sample(Silhouette silhouette) {
        return silhouette.outline().resample(settings.points());
    }

    /** The largest eigenvalues of the centred Gram matrix, each divided by the first. */
    public double[] spectrum(Ring samples, Silhouette silhouette) {
        int n = samples.size();
        DMatrixRMaj gram = new DMatrixRMaj(n, n);
        double[] mean = new double[n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                gram.set(i, j, -Math.pow(samples.point(i).distance(samples.point(j)), settings.exponent()));
                mean[i] += gram.get(i, j) / n;
            }
        }
        double total = Arrays.stream(mean).sum() / n;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                gram.add(i, j, total - (mean[i] + mean[j]));
            }
        }
        EigenDecomposition_F64<DMatrixRMaj> solver = DecompositionFactory_DDRM.eig(n, false, true);
        if (!solver.decompose(gram)) {
            throw new IllegalStateException("the eigenvalues did not converge");
        }
        double[] values = new double[n];
        Arrays.setAll(values, i -> solver.getEigenvalue(i).real);
        Arrays.sort(values);
        double[] ratios = new double[settings.dimensions()];
        Arrays.setAll(ratios, k -> values[n - 1 - k] / values[n - 1]);
        return ratios;
    }

    /** log(λk/λ1)/√k: a form of the spectrum whose Euclidean distance ranks well without knowing the gallery. */
    public static double[] logForm(double[] spectrum) {
        double[] form = new double[spectrum.length];
        Arrays.setAll(form, k -> StrictMath.log(Math.max(spectrum[k], 1e-7)) / Math.sqrt(k + 1));
        return form;
    }
}
