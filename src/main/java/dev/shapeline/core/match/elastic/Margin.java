package dev.shapeline.core.match.elastic;

/** What "clearly nearer" means, between two entries and between the two sides of one. */
final class Margin {
    /** Chosen on the Swedish leaves and MPEG-7, for about one wrong bin in a thousand. */
    static final double RATIO = 0.86;

    /** Keeps two distances that are both next to nothing from being told apart by their noise. */
    static final double GAP = 0.01;

    private Margin() {}

    static boolean clear(double nearer, double farther) {
        return beyond(nearer) < farther;
    }

    /** The distance past which another is clearly farther than this one. */
    static double beyond(double distance) {
        return (distance + GAP) / RATIO;
    }
}
