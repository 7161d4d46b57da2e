package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import org.jspecify.annotations.Nullable;

/** How far one shape's boundary lies from another's, in one direction, in the units of the shape measured against. */
public final class Gaps {
    /** Past the cap a gap still counts a little, up to a bound, so that two poor fits can be told apart. */
    private static final double SLOPE_PAST_CAP = 0.02;

    private static final double FARTHEST_CAPS = 10;

    /** Rests a cursor for a point of the source if that lies on a thread, and says whether it does. */
    interface Rolled {
        boolean rest(EdgeIndex.Cursor cursor, double x, double y, double bias);
    }

    private final Boundary source;
    private final @Nullable Rolled rolled;
    private final Similarity pose;
    private final EdgeIndex.Cursor cursor;
    private final double bias;
    private final double tolerance;
    private final double nearEnough;
    private final boolean exact;
    private final boolean sparse;

    private int count;
    private int within;
    private int outlineCount;
    private int outlineWithin;
    private double sumWithin;
    private double sumCapped;
    private double sumSquares;

    public double max;

    /** The place of {@link #max}, in the source's units. */
    double worstX;

    double worstY;

    /**
     * Measures samples of {@code source}.
     *
     * @param cap the gap past which {@link #cappedMean} hardly grows
     * @param exact whether {@link #max} has to be exact; otherwise it may come out a little high
     */
    Gaps(
            Boundary source,
            int[] samples,
            Similarity pose,
            Boundary target,
            EdgeIndex edges,
            double tolerance,
            double cap,
            boolean exact,
            @Nullable Rolled rolled) {
        this.source = source;
        this.rolled = rolled;
        this.pose = pose;
        this.tolerance = tolerance;
        this.exact = exact;
        cursor = edges.cursor();
        sparse = samples.length * 3 < source.x.length;
        bias = source.inset * pose.scale() - target.inset;
        nearEnough = Math.min(tolerance, cap) / 2;
        int outlineEnd = source.ringStart[1];
        for (int i : samples) {
            double gap = Math.abs(gapAt(source.x[i], source.y[i]));
            int fits = gap <= tolerance ? 1 : 0;
            count++;
            within += fits;
            sumWithin += fits * gap;
            sumCapped += capped(gap, cap);
            sumSquares += gap * gap;
            if (i < outlineEnd) {
                outlineCount++;
                outlineWithin += fits;
            }
        }
    }

    /** Lets {@link #max} see the vertices of a drawing too: a thin burr can lie between two samples. */
    void addVertices(double dust) {
        for (int r = 0; !source.traced() && r < source.rings.size(); r++) {
            Ring ring = source.rings.get(r);
            for (int i = 0; (r == 0 || source.ringWidth[r] > dust) && i < ring.size(); i++) {
                gapAt(ring.x(i), ring.y(i));
            }
        }
    }

    static double capped(double gap, double cap) {
        return Math.min(gap, cap) + SLOPE_PAST_CAP * Math.min(gap, FARTHEST_CAPS * cap);
    }

    double meanSquare() {
        return sumSquares / count;
    }

    double cappedMean() {
        return sumCapped / count;
    }

    /** The share of the boundary, holes included, that is within tolerance. */
    public double share() {
        return (double) within / count;
    }

    public double outlineShare() {
        return (double) outlineWithin / outlineCount;
    }

    /** The mean gap of the samples within tolerance. */
    public double meanWithin() {
        return within == 0 ? tolerance : sumWithin / within;
    }

    /** Positive where the point lies outside the target. */
    double gapAt(double x, double y) {
        if (rolled == null || !rolled.rest(cursor, x, y, bias)) {
            double atX = pose.x(x, y);
            double atY = pose.y(x, y);
            if (sparse && cursor.guided()) {
                cursor.jump(atX, atY);
            } else {
                cursor.find(atX, atY, nearEnough);
            }
            if (exact && Math.abs(cursor.distance + bias) > max) {
                cursor.settle(atX, atY);
            }
        }
        double gap = Math.abs(cursor.distance + bias);
        if (gap > max) {
            max = gap;
            worstX = x;
            worstY = y;
        }
        return cursor.distance + bias;
    }
}
