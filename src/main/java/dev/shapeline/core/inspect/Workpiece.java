package dev.shapeline.core.inspect;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.match.rigid.RigidEntry;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Similarity;

/** A query with what every fit of it needs. Lengths are in the units of its {@link Boundary}. */
public final class Workpiece {
    public final Specimen specimen;
    public final Boundary boundary;
    final EdgeIndex edges;
    public final PolarSignature signature;

    /** One unit in mm, or NaN when the query is not calibrated. */
    public final double size;

    /** The gap that counts as plainly off. It is the same for every entry, so that their distances compare. */
    final double cap;

    /** Few samples, to tell a hopeful pose from a hopeless one. */
    public final int[] rough;

    /** Enough samples to rank entries that differ in a small feature. */
    final int[] fair;

    /** Enough samples for the last digits of a pose. */
    public final int[] close;

    public Workpiece(Specimen specimen) {
        this.specimen = specimen;
        boundary = new Boundary(specimen.silhouette());
        edges = boundary.edges(false);
        signature = new PolarSignature(boundary, Similarity.IDENTITY);
        size = RigidEntry.sizeOf(specimen, boundary);
        cap = Tolerances.standard(boundary.diameter(), boundary.pixel);
        double dust = Tolerances.dust(boundary, Tolerances.DUST_SHARE_OF_ENTRY, cap);
        rough = boundary.spread(40, dust);
        fair = boundary.spread(Inspection.FAIR_SAMPLES, dust);
        close = boundary.spread(256, dust);
    }
}
