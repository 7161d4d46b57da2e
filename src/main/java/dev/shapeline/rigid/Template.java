package dev.shapeline.rigid;

import dev.shapeline.gallery.Specimen;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry's geometry, for fitting. Lengths are in the units of its {@link Boundary}. Threads may race to fill in what is
 * derived on demand, and derive the same.
 */
final class Template {
    final Boundary boundary;
    final int[] rough;

    /** One of the boundary's units in the units of the tolerance. */
    final double unit;

    private final @Nullable Double stated;
    private @Nullable Integer symmetry;
    private @Nullable Edges outline;

    Template(Specimen specimen) {
        boundary = new Boundary(specimen.silhouette());
        Double mmPerUnit = specimen.shape().mmPerUnit();
        unit = boundary.radius() * (mmPerUnit == null ? 1 : mmPerUnit);
        stated = specimen.shape().teaching().tolerance();
        rough = boundary.spread(
                Trial.ROUGH_SAMPLES, Tolerances.dust(boundary, Tolerances.DUST_SHARE_OF_ENTRY, tolerance(0)));
    }

    boolean statesTolerance() {
        return stated != null;
    }

    /** The largest gap allowed for a query whose pixels are this large. */
    double tolerance(double queryPixel) {
        return stated != null
                ? stated / unit
                : Tolerances.standard(boundary.diameter(), Math.max(boundary.pixel, queryPixel));
    }

    /** {@link #tolerance} in the units that the user gave it in, to the digit. */
    double inUserUnits(double tolerance) {
        return stated != null ? stated : tolerance * unit;
    }

    int symmetry() {
        Integer order = symmetry;
        if (order == null) {
            order = Symmetry.order(boundary, tolerance(0));
            symmetry = order;
        }
        return order;
    }

    /** The outline as it was taught, with no smoothing and no holes. */
    Edges outline() {
        Edges edges = outline;
        if (edges == null) {
            edges = Edges.of(List.of(boundary.rings.get(0)));
            outline = edges;
        }
        return edges;
    }
}
