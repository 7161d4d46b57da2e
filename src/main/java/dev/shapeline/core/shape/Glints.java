package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import java.util.List;

/** A label's rule that small holes are glints. The rule is a share of the outline's area, and 0 where every hole counts. */
public final class Glints {
    /** The rule that a user states: no hole counts, not even a bore. */
    public static final double ALL = 1;

    /** A bore has this share of a disc's area for its perimeter. A square hole has 0.79, and most glints under 0.6. */
    private static final double ROUND = 0.85;

    /** Of the outline's area. The round glints on real bricks' studs stay below it. */
    private static final double LEAST_BORE = 0.02;

    private Glints() {}

    public static double ruleOf(Shape entry) {
        Tracing tracing = entry.teaching().tracing();
        return tracing == null ? 0 : tracing.glints();
    }

    /** Whether a hole is so large and round that no samples can show it to be a glint. */
    public static boolean isBore(Ring hole, Ring outline) {
        return share(hole, outline) >= LEAST_BORE && roundness(hole) >= ROUND;
    }

    /** 1 for a disc. */
    public static double roundness(Ring ring) {
        return 4 * Math.PI * Math.abs(ring.signedArea()) / Math.pow(ring.perimeter(), 2);
    }

    public static double share(Ring hole, Ring outline) {
        return Math.abs(hole.signedArea() / outline.signedArea());
    }

    /** The shape with the holes that count. They are those of its silhouette, since an outline that touches itself encloses some. */
    public static Shape without(double rule, Shape shape, Silhouette cleaned) {
        List<Ring> kept = cleaned.holes().stream()
                .filter(hole ->
                        rule < ALL && (share(hole, cleaned.outline()) >= rule || isBore(hole, cleaned.outline())))
                .toList();
        return kept.size() == cleaned.holes().size() ? shape : shape.withRings(cleaned.outline(), kept);
    }
}
