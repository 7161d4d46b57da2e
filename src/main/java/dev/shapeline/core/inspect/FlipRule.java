package dev.shapeline.core.inspect;

import dev.shapeline.core.shape.Shape;

/** What becomes of a part that fits an entry only as its mirror image. */
public final class FlipRule {
    private FlipRule() {}

    /** The label that the entry gives a part that lies this way up. */
    public static String label(Shape entry, boolean mirrored) {
        String flipped = entry.teaching().flippedLabel();
        return mirrored && flipped != null ? flipped : entry.labelOrId();
    }

    public static boolean turnsAway(Shape entry, boolean mirrored) {
        return mirrored && entry.teaching().rejectFlipped();
    }
}
