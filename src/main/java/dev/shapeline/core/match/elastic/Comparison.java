package dev.shapeline.core.match.elastic;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.inspect.FlipRule;

/**
 * A query held against one entry, under what was taught with that entry.
 *
 * @param position the entry's, in the gallery
 * @param sizeGap see {@link LabelSpread#sizeGap}
 */
record Comparison(int position, Specimen entry, Alignment alignment, double sizeGap) {
    /** The largest gap in size that is accepted. */
    private static final double SIZE_GAP_LIMIT = 3;

    /** At the limit, size then adds about half the usual distance between two specimens of a kind. */
    private static final double SIZE_WEIGHT = 0.03;

    /** What a gap in size adds to a distance: next to nothing within a label's spread, and linear far outside it. */
    static double sizeCost(double sizeGap) {
        return SIZE_WEIGHT * sizeGap * Math.min(sizeGap, SIZE_GAP_LIMIT);
    }

    /** The label that the query gets if this entry wins. */
    String label() {
        return FlipRule.label(entry.shape(), alignment.mirrored());
    }

    /** Whether the query fits only as a mirror image, which the entry does not allow. */
    boolean turnedAway() {
        return FlipRule.turnsAway(entry.shape(), alignment.mirrored());
    }

    boolean sizeFits() {
        return sizeGap <= SIZE_GAP_LIMIT;
    }

    /** Shape and size together. A fit that is turned away comes first only when it is clearly the best. */
    double distance() {
        return (turnedAway() ? Margin.beyond(alignment.distance()) : alignment.distance()) + sizeCost(sizeGap);
    }

    /** The same as a rival of another label, which an entry is only on the sides that it accepts. */
    double rivalry() {
        return turnedAway() ? alignment.upright().distance() + sizeCost(sizeGap) : distance();
    }
}
