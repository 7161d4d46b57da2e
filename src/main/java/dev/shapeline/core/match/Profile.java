package dev.shapeline.core.match;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.SettingsText;

/** A kind of thing to sort, and with it a way of matching. */
public enum Profile {
    /** Rigid parts: the descriptor shortlists and a geometric fit decides. */
    PARTS,
    /** Things that vary or bend: an elastic alignment decides. */
    ORGANIC,
    /** Sahbi (2007) as published. */
    PAPER;

    /** As the flag spells it. */
    @Override
    public String toString() {
        return SettingsText.word(this);
    }

    /** What the profile describes shapes with, unless flags say otherwise. */
    public DescriptorSettings descriptor() {
        return switch (this) {
            case PARTS -> new DescriptorSettings(32, 1, 12).overAllBoundaries(true);
            case ORGANIC -> new DescriptorSettings(128, 1, 60);
            case PAPER -> new DescriptorSettings(256, 1, 100);
        };
    }
}
