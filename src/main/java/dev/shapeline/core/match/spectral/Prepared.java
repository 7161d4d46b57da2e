package dev.shapeline.core.match.spectral;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.inspect.Symmetry;

/** A shape with what an {@link EmbeddingFit} needs of it. Safe to share between threads. */
final class Prepared {
    /** A hole is dust when its perimeter is below this share of the diameter, or this many pixels. */
    private static final double DUST_SHARE = 0.02;

    private static final double DUST_PIXELS = 12;

    private final Specimen specimen;
    private final Embedding embedding;
    private final OldBoundary boundary;
    private volatile int symmetry = -1;

    Prepared(DescriptorSettings settings, Specimen specimen) {
        double diameter = OldBoundary.diameter(specimen.silhouette());
        double speck = DUST_PIXELS * specimen.silhouette().grid().step();
        this.specimen = specimen;
        this.embedding = new Embedding(settings, specimen.silhouette());
        this.boundary =
                new OldBoundary(specimen.silhouette(), Math.max(DUST_SHARE * diameter, Math.min(speck, diameter / 4)));
    }

    Specimen specimen() {
        return specimen;
    }

    Embedding embedding() {
        return embedding;
    }

    OldBoundary boundary() {
        return boundary;
    }

    /** Found on first use, since a query never needs it. */
    int symmetry() {
        if (symmetry < 0) {
            symmetry = Symmetry.order(specimen.silhouette());
        }
        return symmetry;
    }
}
