package dev.shapeline.core.descriptor;

/** The similarity of two points of an outline, from which the Gram matrix is built. */
public enum Kernel {
    /** {@code -|x - x'|^p}: the kernel of Sahbi (2007), equation 3. */
    TRIANGULAR,
    /** {@code -g^p}, where g is the shortest path inside the shape (section 5). It changes little as a hinge turns. */
    GEODESIC,
    /** {@code <x, x'>}: ordinary PCA, which sees only length and width. A baseline. */
    LINEAR,
    /** {@code exp(-|x - x'|² / 2σ²)}: with a fixed σ it is not invariant to scale. A baseline. */
    GAUSSIAN;

    /** Whether the exponent p has a part in it. */
    public boolean hasExponent() {
        return this == TRIANGULAR || this == GEODESIC;
    }
}
