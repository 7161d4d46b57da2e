package dev.shapeline.core.inspect;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.descriptor.Specimen;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry's geometry, for fitting. Lengths are in the units of its {@link Boundary}. Threads may race to fill in what is
 * derived on demand, and derive the same.
 */
public final class Template {
    public final Boundary boundary;
    public final EdgeIndex edges;

    /** One of the boundary's units in the units of the tolerance. */
    public final double unit;

    private final @Nullable Double stated;
    private final PolarSignature signature;
    private @Nullable Symmetry symmetry;
    private @Nullable EdgeIndex outline;

    public Template(Specimen specimen, PolarSignature entrySignature) {
        boundary = new Boundary(specimen.silhouette());
        Double mmPerUnit = specimen.shape().mmPerUnit();
        unit = boundary.radius() * (mmPerUnit == null ? 1 : mmPerUnit);
        stated = specimen.shape().teaching().tolerance();
        edges = boundary.edges(true);
        signature = entrySignature;
    }

    /** The largest gap allowed for a query whose pixels are this large. */
    public double tolerance(double queryPixel) {
        return stated != null
                ? stated / unit
                : Tolerances.standard(boundary.diameter(), Math.max(boundary.pixel, queryPixel));
    }

    /** {@link #tolerance} in the units that the user gave it in, to the digit. */
    public double inUserUnits(double tolerance) {
        return stated != null ? stated : tolerance * unit;
    }

    public Symmetry symmetry() {
        Symmetry found = symmetry;
        if (found == null) {
            found = new Symmetry(boundary, edges, signature, tolerance(0));
            symmetry = found;
        }
        return found;
    }

    /** The outline as it was taught, with no smoothing and no holes. */
    public EdgeIndex outline() {
        EdgeIndex built = outline;
        if (built == null) {
            built = EdgeIndex.of(List.of(boundary.rings.get(0)), false);
            outline = built;
        }
        return built;
    }
}
