package dev.shapeline.match;

import dev.shapeline.descriptor.DescriptorSettings;

/** A kind of thing to sort, and with it a way of matching. */
public enum Profile {
    /** Rigid parts: the descriptor shortlists and a geometric fit decides. */
    PARTS,
    /** Things that vary or bend: an elastic alignment decides. */
    ORGANIC,
    /** Sahbi (2007) as published. */
    PAPER;

    public DescriptorSettings descriptor() {
        return switch (this) {
            case PARTS -> new DescriptorSettings(32, 1, 12);
            case ORGANIC -> new DescriptorSettings(128, 1, 60);
            case PAPER -> new DescriptorSettings(256, 1, 100);
        };
    }
}
