package dev.shapeline.core.match.spectral;

import dev.shapeline.core.descriptor.SettingsText;

/** Whose tangent vectors a distance between descriptors may slide along (Villegas and Paredes 2013, section 2). */
public enum TangentDistance {
    /** Neither's: the Euclidean distance. */
    NONE,
    /** The gallery entry's, which are computed once. */
    REFERENCE,
    /** The query's, which are computed for each query. */
    OBSERVATION,
    /** Both. */
    TWO_SIDED;

    boolean usesEntry() {
        return this == REFERENCE || this == TWO_SIDED;
    }

    boolean usesQuery() {
        return this == OBSERVATION || this == TWO_SIDED;
    }

    /** As the flag spells it. */
    @Override
    public String toString() {
        return SettingsText.word(this);
    }
}
