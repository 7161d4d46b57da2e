package dev.shapeline.match;

import dev.shapeline.gallery.Gallery;
import dev.shapeline.gallery.Index;
import dev.shapeline.rigid.RigidIndex;

/** Chooses the index that the settings ask for. */
final class Indexes {
    private Indexes() {}

    static Index of(MatchSettings settings, Gallery gallery) {
        return switch (settings.profile()) {
            case PARTS -> new RigidIndex(gallery);

            case ORGANIC -> new RigidIndex(gallery);

            case PAPER -> new RigidIndex(gallery);
        };
    }
}
