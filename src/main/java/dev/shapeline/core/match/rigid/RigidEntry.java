package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A gallery entry with what a search needs of every entry. Its {@link Template}, ten times larger, is needed only of
 * those that get fitted, so it is built on demand and kept while the entry is among the most recently built.
 */
public final class RigidEntry {
    /** The entries of one gallery, over all its revisions, that hold a template. */
    static final class Templates {
        private static final int KEPT = 4096;
        private final AtomicReferenceArray<@Nullable RigidEntry> holders = new AtomicReferenceArray<>(KEPT);
        private final AtomicInteger turn = new AtomicInteger();

        private void admit(RigidEntry entry) {
            RigidEntry oldest = holders.getAndSet(turn.getAndIncrement() & (KEPT - 1), entry);
            if (oldest != null) {
                oldest.template = null;
            }
        }
    }

    public final Specimen specimen;
    final PolarSignature signature;
    final float[] features;
    final Arcs arcs;
    final double smoothedPerimeter;

    /** One unit of the boundary in mm, or NaN when the entry is not calibrated. */
    final double size;

    /** Whether it is round with more teeth than its signature has harmonics. */
    final boolean hasUnresolvedTeeth;

    private final Templates templates;
    private volatile @Nullable Template template;

    RigidEntry(Specimen specimen, Templates templates) {
        this.specimen = specimen;
        this.templates = templates;
        Boundary boundary = new Boundary(specimen.silhouette());
        signature = new PolarSignature(boundary, Similarity.IDENTITY);
        size = sizeOf(specimen, boundary);
        features = Shortlist.features(specimen, signature, size);
        Ring smoothed = Arcs.smoothed(boundary);
        arcs = new Arcs(smoothed, Arcs.OF_ENTRY, Arcs.SPAN);
        smoothedPerimeter = smoothed.perimeter();
        hasUnresolvedTeeth = signature.relief(PolarSignature.HARMONICS) < 0.01
                && boundary.rings.get(0).perimeter() > 1.15 * Math.PI * boundary.diameter();
    }

    public static double sizeOf(Specimen specimen, Boundary boundary) {
        Double mmPerUnit = specimen.shape().mmPerUnit();
        return mmPerUnit == null ? Double.NaN : mmPerUnit * boundary.radius();
    }

    String label() {
        return specimen.label();
    }

    public Template template() {
        Template built = template;
        if (built == null) {
            built = new Template(specimen, signature);
            template = built;
            templates.admit(this);
        }
        return built;
    }
}
