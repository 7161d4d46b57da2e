package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Boundary;

/** The limits that apply where an entry states no tolerance, and the size below which a hole is dust. */
final class Tolerances {
    private static final double SHARE_OF_DIAMETER = 0.02;
    private static final double PIXELS = 2.5;

    /** However coarse the image, a limit past this share would let any blob pass for any part. */
    private static final double MOST_SHARE = 0.08;

    /** The ring traced round a speck of up to 3 by 3 pixels is this wide. */
    private static final double DUST_PIXELS = 4.6;

    static final double DUST_SHARE_OF_QUERY = 0.015;

    /** Less than a query's, since a small hole in a drawing was put there on purpose. */
    static final double DUST_SHARE_OF_ENTRY = 0.0075;

    private Tolerances() {}

    /** The default tolerance, in the units of the arguments. {@code pixel} is 0 when nothing was traced. */
    static double standard(double diameter, double pixel) {
        return Math.min(MOST_SHARE * diameter, Math.max(SHARE_OF_DIAMETER * diameter, PIXELS * pixel));
    }

    /** The width up to which a hole needs no partner in the other shape. */
    static double dust(Boundary boundary, double share, double tolerance) {
        double diameter = boundary.diameter();
        return Math.max(Math.min(DUST_PIXELS * boundary.pixel, 0.15 * diameter), Math.min(tolerance, share * diameter));
    }
}
