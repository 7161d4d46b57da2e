package dev.shapeline.core.descriptor;

import java.util.Arrays;

/** A model that projects the {@linkplain Descriptor#logForm log form} of a spectrum on fixed axes. Immutable. */
public final class LinearModel implements Model {
    /** The most axes that a model has, which keeps the largest one within a Kafka record. */
    public static final int MAX_AXES = 100;

    private final DescriptorSettings settings;
    private final String method;
    private final double[][] axes;

    /**
     * Copies the axes.
     *
     * @param method how it was learned, for people to read
     * @param axes rows of one length, which weigh that many leading eigenvalues
     */
    public LinearModel(DescriptorSettings settings, String method, double[][] axes) {
        if (axes.length == 0 || axes.length > MAX_AXES) {
            throw new IllegalArgumentException("a model has 1 to " + MAX_AXES + " axes, not " + axes.length);
        }
        for (double[] axis : axes) {
            if (axis.length != axes[0].length
                    || axis.length == 0
                    || axis.length > settings.length()
                    || !Arrays.stream(axis).allMatch(Double::isFinite)) {
                throw new IllegalArgumentException("a model's axes must be finite and fit its descriptor");
            }
        }
        this.settings = settings;
        this.method = method;
        this.axes = copy(axes);
    }

    @Override
    public DescriptorSettings settings() {
        return settings;
    }

    public String method() {
        return method;
    }

    public double[][] axes() {
        return copy(axes);
    }

    @Override
    public double[] project(double[] spectrum) {
        double[] form = Descriptor.logForm(spectrum);
        double[] projected = new double[axes.length];
        for (int k = 0; k < axes.length; k++) {
            double sum = 0;
            for (int i = 0; i < axes[k].length; i++) {
                sum += axes[k][i] * form[i];
            }
            projected[k] = sum;
        }
        return projected;
    }

    @Override
    public double gain() {
        return Math.sqrt(
                Arrays.stream(axes).mapToDouble(axis -> Vectors.dot(axis, axis)).sum() / axes[0].length);
    }

    private static double[][] copy(double[][] rows) {
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
}
