package dev.shapeline.rigid;

import dev.shapeline.gallery.Specimen;
import dev.shapeline.geometry.Similarity;

/** A query with what every fit of it needs. Lengths are in the units of its {@link Boundary}. */
final class Subject {
    final Specimen specimen;
    final Boundary boundary;
    final Edges edges;
    final PolarSignature signature;

    /** One unit in mm, or NaN when the query is not calibrated. */
    final double size;

    /** The gap that counts as plainly off. It is the same for every entry, so that their distances compare. */
    final double cap;

    /** Few samples, to tell a hopeful pose from a hopeless one. */
    final int[] rough;

    /** Enough samples to rank entries that differ in a small feature. */
    final int[] fair;

    /** Enough samples for the last digits of a pose. */
    final int[] close;

    Subject(Specimen specimen) {
        this.specimen = specimen;
        boundary = new Boundary(specimen.silhouette());
        edges = boundary.edges(false);
        signature = new PolarSignature(boundary, Similarity.IDENTITY);
        size = Entry.sizeOf(specimen, boundary);
        cap = Tolerances.standard(boundary.diameter(), boundary.pixel);
        double dust = Tolerances.dust(boundary, Tolerances.DUST_SHARE_OF_ENTRY, cap);
        rough = boundary.spread(40, dust);
        fair = boundary.spread(Trial.FAIR_SAMPLES, dust);
        close = boundary.spread(256, dust);
    }
}
