package dev.shapeline.core.descriptor.learn;

import dev.shapeline.core.descriptor.SettingsText;

/** Where the tangent vectors come from that tell a model which changes of a shape do not change its label. */
public enum TangentSource {
    /** Nowhere: the method as it was before Villegas and Paredes. */
    NONE,
    /** Stretching, shearing, tilting, bending and resampling each outline. One sample a label is enough. */
    DEFORMATIONS,
    /** The differences from each sample to the nearest ones of its label. */
    NEIGHBOURS,
    /** Both, with equal weight. */
    BOTH;

    /** As the flag spells it. */
    @Override
    public String toString() {
        return SettingsText.word(this);
    }
}
