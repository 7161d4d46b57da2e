package dev.shapeline.core.descriptor;

import dev.shapeline.core.gauge.Gauge;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Unit;
import org.jspecify.annotations.Nullable;

/** A usable shape with its descriptor: a gallery entry, or a query. Immutable, and equal only to itself. */
public final class Specimen {
    /** What a profile has derived from an entry's geometry when it was taught. */
    public interface Traits {}

    private final Shape shape;
    private final @Nullable Silhouette silhouette;
    private final DescriptorSettings settings;
    private final double[] spectrum;
    private final double logSize;
    private final Unit unit;
    private final @Nullable Traits traits;
    private volatile @Nullable Gauge gauge;

    public Specimen(
            Shape shape, Silhouette silhouette, DescriptorSettings settings, double[] spectrum, double logSize) {
        this(shape, silhouette, settings, spectrum, logSize, Unit.of(shape, silhouette), null);
    }

    private Specimen(
            Shape shape,
            @Nullable Silhouette silhouette,
            DescriptorSettings settings,
            double[] spectrum,
            double logSize,
            Unit unit,
            @Nullable Traits traits) {
        this.traits = traits;
        this.unit = unit;
        this.shape = shape;
        this.silhouette = silhouette;
        this.settings = settings;
        this.spectrum = spectrum.clone();
        this.logSize = logSize;
    }

    public String id() {
        return shape.id();
    }

    /** An entry's label. Profiles never ask a query for it. */
    public String label() {
        return shape.labelOrId();
    }

    public Shape shape() {
        return shape;
    }

    /** The cleaned shape, which a {@link #lean} specimen derives anew at each call. */
    public Silhouette silhouette() {
        return silhouette == null ? Silhouette.of(shape) : silhouette;
    }

    /** The same without a second copy of its rings, for an entry whose traits say all that is often read. */
    public Specimen lean(Traits derived) {
        Specimen lean = new Specimen(shape, null, settings, spectrum, logSize, unit, derived);
        lean.gauge = gauge;
        return lean;
    }

    /** Null unless it is {@link #lean}. */
    public @Nullable Traits traits() {
        return traits;
    }

    public DescriptorSettings settings() {
        return settings;
    }

    /** A copy of the normalised eigenvalues. */
    public double[] spectrum() {
        return spectrum.clone();
    }

    /** The spectrum under some settings, which is computed anew unless they are this specimen's. */
    public double[] spectrum(DescriptorSettings wanted) {
        return wanted.equals(settings) ? spectrum() : new Descriptor(wanted).spectrum(silhouette());
    }

    /** What its lengths are known in, as a query. */
    public Unit unit() {
        return unit;
    }

    /** The same as an entry, which may have been taught to fit at any size. */
    public Unit taughtUnit() {
        return shape.teaching().anySize() ? Unit.ANY : unit;
    }

    /** The logarithm of the first eigenvalue as a length in its unit. NaN without one, or from the outline alone. */
    public double logSize() {
        return unit.hasLength() ? logSize : Double.NaN;
    }

    /**
     * What takes this entry's own measures; null if it has neither measures nor zones. Threads may race to build it.
     *
     * @throws UnusableShapeException when those make no sense
     */
    public @Nullable Gauge gauge() {
        Gauge built = gauge;
        if (built == null
                && !(shape.teaching().measures().isEmpty()
                        && shape.teaching().zones().isEmpty())) {
            built = Gauge.of(shape, silhouette());
            gauge = built;
        }
        return built;
    }

    /** The same geometry under a record that differs in its label or teaching. */
    public Specimen withShape(Shape value) {
        return new Specimen(value, silhouette, settings, spectrum, logSize, unit, traits);
    }
}
