package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;

/** A usable shape with its descriptor: a gallery entry, or a query that is ready to be matched. Immutable. */
public final class Specimen {
    private final Shape shape;
    private final Silhouette silhouette;
    private final double[] spectrum;

    public Specimen(Shape shape, Silhouette silhouette, double[] spectrum) {
        this.shape = shape;
        this.silhouette = silhouette;
        this.spectrum = spectrum.clone();
    }

    public String id() {
        return shape.id();
    }

    /** An entry's label. Matchers never ask a query for it. */
    public String label() {
        return shape.labelOrId();
    }

    public Shape shape() {
        return shape;
    }

    public Silhouette silhouette() {
        return silhouette;
    }

    /** A copy of the normalised eigenvalues. */
    public double[] spectrum() {
        return spectrum.clone();
    }
}
