package dev.shapeline.core.match.heap;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The cheap tests that spare most single parts the search for a heap. The thresholds were set by trial on generated heaps. */
public final class HeapSigns {
    /** Where two outlines meet, the boundary turns inwards by at least this much, both within a few samples and within some
     * more: fluff turns only the first way, and a fillet only the second.
     */
    private static final double JUNCTION_SLOPE = StrictMath.tan(Math.toRadians(40));

    private static final int NEAR_SAMPLES = 2;
    private static final int FAR_SAMPLES = 6;

    /** A part that explains more of the contour than this has a flaw, and no second part attached. */
    private static final double SINGLE_PART = 0.95;

    /** The share of both boundaries that a relative has in common with the contour, and its largest gap in diameters. */
    private static final double RELATIVE = 0.5;

    private static final double RELATIVE_GAP = 0.08;

    private HeapSigns() {}

    /** Whether the contour of a failed single fit could be several parts. */
    public static boolean areIn(Inspection single) {
        return !isLikeOnePart(single) && !isOneFlawedPart(single) && hasJunction(single.query.boundary);
    }

    /** A known part from which little or nothing sticks out has a chip, a cut or another hole, and no second part. */
    private static boolean isOneFlawedPart(Inspection single) {
        return single.recognisable() && (single.forwards.share() > SINGLE_PART || !sticksOut(single));
    }

    private static boolean sticksOut(Inspection single) {
        Boundary seen = single.query.boundary;
        EdgeIndex.Cursor cursor = single.template.edges.cursor();
        return Arrays.stream(single.query.close)
                .filter(i -> i < seen.ringStart[1])
                .anyMatch(i -> {
                    cursor.settle(single.pose.x(seen.x[i], seen.y[i]), single.pose.y(seen.x[i], seen.y[i]));
                    return cursor.distance > single.tolerance * single.pose.scale();
                });
    }

    /** Without a scale, an entry that is enlarged to the whole contour and still mostly fits is a relative of it. */
    private static boolean isLikeOnePart(Inspection single) {
        return single.query.isOfFreeSize(single.template)
                && single.forwards.share() > RELATIVE
                && single.found() > RELATIVE
                && single.max < RELATIVE_GAP * single.query.boundary.diameter();
    }

    private static boolean hasJunction(Boundary boundary) {
        return IntStream.range(0, boundary.ringStart[1])
                .anyMatch(i -> turnsInwards(boundary, i, NEAR_SAMPLES)
                        && turnsInwards(boundary, i, boundary.traced() ? FAR_SAMPLES : NEAR_SAMPLES));
    }

    private static boolean turnsInwards(Boundary boundary, int i, int reach) {
        int n = boundary.ringStart[1];
        double inX = boundary.x[i] - boundary.x[(i + n - reach) % n];
        double inY = boundary.y[i] - boundary.y[(i + n - reach) % n];
        double outX = boundary.x[(i + reach) % n] - boundary.x[i];
        double outY = boundary.y[(i + reach) % n] - boundary.y[i];
        double inwards = inY * outX - inX * outY;
        return inwards > 0 && inwards > JUNCTION_SLOPE * (inX * outX + inY * outY);
    }
}
