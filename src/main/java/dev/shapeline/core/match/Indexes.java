package dev.shapeline.core.match;

import dev.shapeline.core.match.elastic.ElasticIndex;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.rigid.RigidIndex;
import dev.shapeline.core.match.spectral.SpectralIndex;

/** Chooses the index that the settings ask for. */
final class Indexes {
    private Indexes() {}

    static Index of(MatchSettings settings, Gallery gallery) {
        if (settings.descriptorOnly()) {
            return spectral(settings, gallery);
        }
        return switch (settings.profile()) {
            case PARTS -> new RigidIndex(gallery);

            case ORGANIC -> new ElasticIndex(gallery);

            case PAPER -> spectral(settings, gallery);
        };
    }

    private static Index spectral(MatchSettings settings, Gallery gallery) {
        return new SpectralIndex(
                gallery,
                settings.descriptor(),
                settings.profile() == Profile.PAPER ? SpectralIndex.Form.RANGE_SCALED : SpectralIndex.Form.LOGARITHMIC,
                settings.tangentDistance());
    }
}
