package dev.shapeline.core.descriptor.learn;

import dev.shapeline.core.descriptor.SettingsText;

/** The ways of learning a projection that Villegas and Paredes (2013) extend with tangent vectors. */
public enum Method {
    /** Linear discriminant analysis. */
    LDA,
    /** LDA within the leading principal components. */
    PCA_LDA,
    /** Spectral regression discriminant analysis. */
    SRDA;

    /** As the flag spells it. */
    @Override
    public String toString() {
        return SettingsText.word(this);
    }
}
