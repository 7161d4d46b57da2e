package dev.shapeline.core.inspect;

import dev.shapeline.core.shape.Boundary;

/** The scale of a part's deviations, and the size below which a hole is dust. */
final class Tolerances {
    /** Within this share of the diameter two boundaries are recognisably the same: a whole jigsaw piece stays in half. */
    static final double RECOGNISABLE_PERCENT = 2;

    /** Two traces of the real fasteners lie within this many pixels of each other. */
    static final double PIXELS = 2.5;

    /** However coarse the image, noise past this share would let any blob pass for any part. */
    private static final double MOST_SHARE = 0.08;

    /** The ring traced round a speck of up to 3 by 3 pixels is this wide. */
    private static final double DUST_PIXELS = 4.6;

    /** In an image so coarse that a speck is wider than this share of the part, it may be the part's own hole. */
    private static final double COARSEST_DUST = 0.15;

    /** On a query under a fine camera, a speck may also be this share of the diameter. */
    private static final double DUST_SHARE = 0.003;

    /** More specks than this on one query are perforation. */
    static final int MOST_SPECKS = 12;

    private Tolerances() {}

    /** A percentage of the diameter, but no less than a camera's noise. {@code pixel} is 0 when nothing was traced. */
    static double percent(double percent, double diameter, double pixel) {
        return Math.max(percent / 100 * diameter, Math.min(MOST_SHARE * diameter, PIXELS * pixel));
    }

    /** The width up to which a hole is too small to have been seen clearly: 0 in a drawing. */
    static double speck(Boundary boundary) {
        return Math.min(DUST_PIXELS * boundary.pixel, COARSEST_DUST * boundary.diameter());
    }

    /** The width up to which a query's hole needs no partner, where the entry's narrowest is as given. */
    static double dust(Boundary query, double tolerance, double narrowestHole) {
        return Math.max(speck(query), Math.min(Math.min(tolerance, narrowestHole / 2), DUST_SHARE * query.diameter()));
    }
}
