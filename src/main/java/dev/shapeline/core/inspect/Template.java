package dev.shapeline.core.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.EdgeIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry made ready for inspection. Lengths are in the units of its {@link Boundary}. Threads may race to fill in what
 * is derived on demand, and derive the same.
 */
public final class Template {
    public final Specimen specimen;
    public final Boundary boundary;
    public final EdgeIndex edges;

    /** One unit in mm, or NaN when the entry has no scale. */
    public final double size;

    /** One unit in the units of the tolerance. */
    public final double unit;

    private final @Nullable Double stated;
    private @Nullable Symmetry symmetry;
    private @Nullable EdgeIndex outline;

    public Template(Specimen specimen) {
        this.specimen = specimen;
        boundary = new Boundary(specimen.silhouette());
        size = sizeOf(specimen, boundary);
        unit = Double.isNaN(size) ? boundary.radius() : size;
        stated = specimen.shape().teaching().tolerance();
        edges = boundary.edges(true);
    }

    /** One unit of a shape's boundary in mm, or NaN when the shape has no scale. */
    public static double sizeOf(Specimen specimen, Boundary boundary) {
        return requireNonNullElse(specimen.shape().mmPerUnit(), Double.NaN) * boundary.radius();
    }

    public boolean statesTolerance() {
        return stated != null;
    }

    /** The largest gap allowed for a query whose pixels are this large. */
    public double tolerance(double queryPixel) {
        return stated != null
                ? stated / unit
                : Tolerances.standard(boundary.diameter(), Math.max(boundary.pixel, queryPixel));
    }

    /** {@link #tolerance} in the units that the user gave it in, to the digit. */
    double inUserUnits(double tolerance) {
        return stated != null ? stated : tolerance * unit;
    }

    public Symmetry symmetry() {
        Symmetry found = symmetry;
        if (found == null) {
            found = new Symmetry(this);
            symmetry = found;
        }
        return found;
    }

    /** The outline as it was taught, with no smoothing and no holes. */
    EdgeIndex outline() {
        EdgeIndex built = outline;
        if (built == null) {
            built = EdgeIndex.of(List.of(boundary.rings.get(0)), false);
            outline = built;
        }
        return built;
    }
}
