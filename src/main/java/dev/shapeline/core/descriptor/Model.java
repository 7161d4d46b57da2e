package dev.shapeline.core.descriptor;

/** A learned map of spectra into a space where Euclidean distance separates labels. Immutable. */
public interface Model {
    /** The settings of the spectra that it was learned from. */
    DescriptorSettings settings();

    double[] project(double[] spectrum);
}
