package dev.shapeline.core.descriptor;

/** A learned map of spectra into a space where Euclidean distance separates labels. Immutable. */
public interface Model {
    /** The settings of the spectra that it was learned from. */
    DescriptorSettings settings();

    double[] project(double[] spectrum);

    /** Projects a shape by the descriptor that the model was trained on, whichever it has been described with. */
    default double[] project(Specimen specimen) {
        return project(specimen.spectrum(settings()));
    }

    /** How much the projection lengthens a step of the log spectrum, on average. */
    default double gain() {
        return 1;
    }
}
