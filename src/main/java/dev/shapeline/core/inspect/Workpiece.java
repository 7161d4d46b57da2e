package dev.shapeline.core.inspect;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.feature.Roughness;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Size;
import org.jspecify.annotations.Nullable;

/** A query made ready for inspection. Lengths are in the units of its {@link Boundary}, and arrays must only be read. */
public final class Workpiece {
    /** Enough samples to tell a hopeful pose from a hopeless one. */
    private static final int ROUGH_SAMPLES = 40;

    /** Enough to rank entries that differ in a feature of a hundredth of the boundary. */
    static final int FAIR_SAMPLES = 96;

    /** Enough for a pose to a hundredth of a degree on the generated parts. */
    private static final int CLOSE_SAMPLES = 256;

    public final Specimen specimen;
    public final Boundary boundary;
    final EdgeIndex edges;

    public final Size size;

    /** The gap that counts as plainly off. It is the same for every entry, so that their distances compare. */
    final double cap;

    /** The side of a pixel, or what stands for it; 0 for a drawing. */
    final double grain;

    /** The same for its real noise. */
    final double noise;

    public final Budget budget;
    private final @Nullable Camera camera;
    public final int[] rough;
    final int[] fair;
    public final int[] close;

    public Workpiece(Specimen specimen, Boundary boundary) {
        this.specimen = specimen;
        this.boundary = boundary;
        edges = boundary.edges(false);
        size = Size.of(specimen.shape(), specimen.unit(), boundary);
        cap = Tolerances.percent(Tolerances.RECOGNISABLE_PERCENT, boundary.diameter(), boundary.pixel);
        grain = specimen.silhouette().grain(specimen.shape()) / boundary.radius();
        noise = Roughness.ofQuery(specimen.shape(), boundary, grain);
        budget = new Budget(Long.MAX_VALUE);
        camera = null;
        double dust = Tolerances.dust(boundary, cap, cap);
        rough = boundary.spread(ROUGH_SAMPLES, dust);
        fair = boundary.spread(FAIR_SAMPLES, dust);
        close = boundary.spread(CLOSE_SAMPLES, dust);
    }

    public Workpiece(Specimen specimen) {
        this(specimen, new Boundary(specimen.silhouette()));
    }

    /** The same query for one decision, whose work is bounded. {@code camera} has corrected it, if any has. */
    public Workpiece(Workpiece other, Budget budget, @Nullable Camera camera) {
        specimen = other.specimen;
        boundary = other.boundary;
        edges = other.edges;
        size = other.size;
        cap = other.cap;
        grain = other.grain;
        noise = other.noise;
        rough = other.rough;
        fair = other.fair;
        close = other.close;
        this.budget = budget;
        this.camera = camera;
    }

    /** Whether it may fit an entry at whatever size suits, since the two sizes cannot be compared. */
    public boolean isOfFreeSize(Template entry) {
        return Double.isNaN(size.over(entry.size));
    }

    /** A place on the query, in the coordinates that its sender used. */
    Point asSent(Point place) {
        return camera == null ? place : camera.toPixels(place);
    }

    /** Whether those are so fine that whole numbers say where a place is. */
    boolean isInPixels() {
        return camera != null || boundary.radius() >= 10;
    }
}
