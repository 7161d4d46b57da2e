package dev.shapeline.spectral;

import dev.shapeline.descriptor.DescriptorSettings;
import dev.shapeline.gallery.Specimen;
import dev.shapeline.rigid.Symmetry;

/** A shape with what an {@link Alignment} needs of it. Safe to share between threads. */
final class Prepared {
    /** A hole is dust when its perimeter is below this share of the diameter, or this many pixels. */
    private static final double DUST_SHARE = 0.02;

    private static final double DUST_PIXELS = 12;

    private final Specimen specimen;
    private final Embedding embedding;
    private final Boundary boundary;
    private volatile int symmetry = -1;

    Prepared(DescriptorSettings settings, Specimen specimen) {
        double diameter = Boundary.diameter(specimen.silhouette());
        double speck = DUST_PIXELS * specimen.silhouette().grid().step();
        this.specimen = specimen;
        this.embedding = new Embedding(settings, specimen.silhouette());
        this.boundary =
                new Boundary(specimen.silhouette(), Math.max(DUST_SHARE * diameter, Math.min(speck, diameter / 4)));
    }

    Specimen specimen() {
        return specimen;
    }

    Embedding embedding() {
        return embedding;
    }

    Boundary boundary() {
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
