package dev.shapeline.core.match.fit;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.shape.Boundary;
import org.jspecify.annotations.Nullable;

/** A gallery entry with what a search needs of every entry. Its {@link Template} is needed only once it is fitted. */
public final class RigidEntry {
    /** A signature with less relief than this is a circle's, to within a camera's noise. */
    private static final double ROUND_RELIEF = 0.01;

    /** An outline this much longer than its circle has teeth: a staircase adds at most 8%. */
    private static final double TOOTHED_LENGTH = 1.15;

    /**
     * What is derived from the entry's boundary, once, when it is taught.
     *
     * @param hasUnresolvedTeeth whether it is round with more teeth than its signature has harmonics
     */
    public record Traits(RigidFeatures features, Arcs arcs, double smoothedPerimeter, boolean hasUnresolvedTeeth)
            implements Specimen.Traits {
        public static Traits of(Specimen specimen, Boundary boundary) {
            RigidFeatures features = new RigidFeatures(specimen, specimen.taughtUnit(), boundary);
            Ring smoothed = Arcs.smoothed(boundary);
            return new Traits(
                    features,
                    new Arcs(smoothed, Arcs.OF_ENTRY, Arcs.SPAN),
                    smoothed.perimeter(),
                    features.signature.relief(PolarSignature.HARMONICS) < ROUND_RELIEF
                            && boundary.rings.get(0).perimeter() > TOOTHED_LENGTH * Math.PI * boundary.diameter());
        }
    }

    public final Specimen specimen;
    public final Traits traits;
    public final RigidFeatures features;
    public final SizeRange sizes;

    private volatile @Nullable Quarters quarters;

    public RigidEntry(Specimen specimen) {
        this.specimen = specimen;
        traits = specimen.traits() instanceof Traits taught
                        && taught.features.size.unit().equals(specimen.taughtUnit())
                ? taught
                : Traits.of(specimen, new Boundary(specimen.silhouette()));
        features = traits.features();
        sizes = SizeRange.OWN;
    }

    private RigidEntry(RigidEntry entry, SizeRange sizes) {
        specimen = entry.specimen;
        traits = entry.traits;
        features = entry.features.withoutSize();
        this.sizes = sizes;
    }

    /** The entry as it stands for parts of other sizes too. */
    public RigidEntry at(SizeRange range) {
        return range.equals(SizeRange.OWN) ? this : new RigidEntry(this, range);
    }

    /** Made when the entry is first looked for in a heap. */
    public Quarters quarters() {
        Quarters made = quarters;
        if (made == null) {
            made = Quarters.of(
                    new Boundary(specimen.silhouette()), features.signature.roundish, features.size.length());
            quarters = made;
        }
        return made;
    }

    public String label() {
        return specimen.label();
    }
}
