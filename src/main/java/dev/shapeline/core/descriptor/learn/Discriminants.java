package dev.shapeline.core.descriptor.learn;

import dev.shapeline.core.descriptor.Eigensystem;
import org.ejml.simple.SimpleMatrix;

/**
 * LDA, PCA+LDA and SRDA with tangent vectors (Villegas and Paredes 2013). Each returns its axes as columns, scaled so
 * that what a label may vary by is equally large along all of them.
 */
final class Discriminants {
    /** The tangents' share in LDA's estimate of how a label varies; the samples' own scatter has the rest. */
    private static final double LDA_TANGENTS = 0.7;

    /** LDA's ridge, as a share of that estimate's mean eigenvalue. It is the same with and without tangents. */
    private static final double LDA_RIDGE = 0.05;

    /** SRDA's γ and ρ, as shares of the total variance and of its mean eigenvalue. */
    private static final double SRDA_TANGENTS = 0.5;

    private static final double SRDA_RIDGE = 0.01;

    /** The share of the variance that the PCA step keeps. */
    private static final double PCA_VARIANCE = 0.99;

    /** With few labels LDA keeps more axes than it needs to part them, to rank the entries within a label. */
    private static final int FEWEST_AXES = 12;

    /** With many labels, the axes after these hold more noise than difference. */
    private static final int MOST_AXES = 24;

    /** Eigenvalues below this share of the first are rounding. */
    private static final double RANK = 1e-10;

    private Discriminants() {}

    /** Solves {@code S_b b = λ W b} with {@code BᵀWB = I}. The ridge keeps W regular with one sample a label. */
    static SimpleMatrix lda(Scatter scatter) {
        SimpleMatrix variation = Scatter.unitTrace(
                Scatter.unitTrace(scatter.within()).scale(1 - LDA_TANGENTS).plus(LDA_TANGENTS, scatter.tangents()));
        SimpleMatrix white = whitening(variation.plus(ridge(scatter, LDA_RIDGE)));
        // A trace of the variation orders the axes that the label means leave undecided.
        SimpleMatrix separation = Scatter.unitTrace(scatter.between()).plus(1e-6, variation);
        int count = Math.min(scatter.size(), Math.max(FEWEST_AXES, Math.min(MOST_AXES, scatter.labels() - 1)));
        return white.mult(leading(eigen(Scatter.congruent(separation, white)), count));
    }

    /** Without tangents it keeps no more components than the within-label scatter has rank for, if it has any. */
    static SimpleMatrix pcaLda(Scatter scatter) {
        SimpleMatrix spread = Scatter.unitTrace(scatter.total()).plus(scatter.tangents());
        Eigensystem principal = eigen(spread);
        int count = 0;
        for (double held = 0; count < scatter.size() && held < PCA_VARIANCE * spread.trace(); count++) {
            held += principal.value(count);
        }
        if (Scatter.isZero(scatter.tangents()) && scatter.samples() > scatter.labels()) {
            count = Math.min(count, Math.max(scatter.labels() - 1, scatter.samples() - scatter.labels()));
        }
        SimpleMatrix basis = leading(principal, count);
        return basis.mult(lda(scatter.in(basis)));
    }

    /**
     * Solves {@code (S_t + γT + ρI) B = XY/N}, a regression in which tangents are samples with target zero. Y is any
     * orthonormal basis of the centred class indicators. Since {@code XY (XY)ᵀ = N S_b}, one such basis makes the columns
     * of XY eigenvectors of {@code S_b}, so Y, with its row for every sample, is never built.
     */
    static SimpleMatrix srda(Scatter scatter) {
        SimpleMatrix penalty = scatter.tangents()
                .scale(SRDA_TANGENTS)
                .plus(ridge(scatter, SRDA_RIDGE))
                .scale(scatter.total().trace());
        Eigensystem means = eigen(scatter.between());
        int count = 1;
        while (count < Math.min(MOST_AXES, scatter.size()) && means.value(count) > RANK * means.value(0)) {
            count++;
        }
        SimpleMatrix axes = scatter.total().plus(penalty).solve(leading(means, count));
        return axes.mult(whitening(Scatter.congruent(scatter.within().plus(penalty), axes)));
    }

    private static SimpleMatrix ridge(Scatter scatter, double share) {
        return SimpleMatrix.identity(scatter.size()).scale(share / scatter.size());
    }

    /** A matrix B with {@code BᵀMB = I}, for a positive definite M. */
    private static SimpleMatrix whitening(SimpleMatrix matrix) {
        Eigensystem eigen = eigen(matrix);
        double[] scales = new double[matrix.getNumRows()];
        for (int k = 0; k < scales.length; k++) {
            scales[k] = 1 / Math.sqrt(eigen.value(k));
        }
        return leading(eigen, scales.length).mult(SimpleMatrix.diag(scales));
    }

    private static Eigensystem eigen(SimpleMatrix symmetric) {
        return new Eigensystem(symmetric.plus(symmetric.transpose()).scale(0.5).toArray2());
    }

    private static SimpleMatrix leading(Eigensystem eigen, int count) {
        double[][] rows = new double[count][];
        for (int k = 0; k < count; k++) {
            rows[k] = eigen.vector(k);
        }
        return new SimpleMatrix(rows).transpose();
    }
}
