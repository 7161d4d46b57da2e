package dev.shapeline.core.shape;

/** The largest shape that is accepted, from a file or from a topic. */
public final class Limits {
    /** Vertices of the outline and all holes together. */
    public static final int POINTS = 200_000;

    public static final int HOLES = 2_000;

    public static final int ATTRIBUTES = 1_000;

    /** Measures of an entry, and its zones. */
    public static final int FEATURES = 200;

    /** The highest order of rotational symmetry. */
    public static final int SYMMETRY = 200;

    /** Characters of an id or a label. */
    public static final int NAME = 1_000;

    /** The magnitude of a coordinate. */
    public static final double COORDINATE = 1e12;

    private Limits() {}
}
