package dev.shapeline.core.inspect;

import dev.shapeline.core.feature.Flank;
import dev.shapeline.core.feature.ScrewThread;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * How far a posed query's threads have travelled from the entry's, as they do when a screw rolls. A point on a thread is
 * measured where the same point of a tooth lies on the other shape. For one thread of execution.
 */
public final class Roll {
    /** A tooth that slides into a chamfer changes by no more than this many times its shift. */
    private static final double MOVED_BY_SHIFT = 1.5;

    /** A walk that ends within this share of a pitch, and within a pixel, has found the right edge. */
    private static final double NEAR_ENOUGH = 1.0 / 32;

    /** Where the last point was measured, in the entry's units. */
    double x;

    double y;

    /** The direction out of the last point's flank. A move along the flank is taken up by the roll. */
    public double outX;

    public double outY;

    /** One for each of the entry's threads. */
    final List<ScrewThread.Reading> readings = new ArrayList<>();

    private final List<Flank> flanks = new ArrayList<>();

    /** For each flank, along it. */
    private final double[] shifts;

    /** The edges that were last found on each shape: a pitch back, ahead and in place. The next point's are near them. */
    private final int[] lastEdges = new int[6];

    /** The entry's. It is 0 for a drawing, whose limits are tighter than any walk is sure. */
    private final double pixel;

    Roll(List<ScrewThread> threads, double pixel, Ring outline, Similarity toEntry) {
        this.pixel = pixel;
        shifts = new double[2 * threads.size()];
        for (ScrewThread thread : threads) {
            ScrewThread.Reading reading = thread.read(outline, toEntry);
            readings.add(reading);
            double pitches = reading.shift();
            shifts[flanks.size()] = pitches * thread.flanks.get(0).pitch();
            shifts[flanks.size() + 1] = -pitches * thread.flanks.get(1).pitch();
            flanks.addAll(thread.flanks);
        }
    }

    /**
     * Rests a cursor of the entry's edges for a posed point of the query, if that lies on a thread.
     *
     * @param bias what is added to the cursor's distance to give the gap
     */
    public boolean onEntry(EdgeIndex.Cursor cursor, double atX, double atY, double bias) {
        return rest(cursor, atX, atY, -1, Similarity.IDENTITY, bias);
    }

    /** The same with a cursor of the query's edges, for a point of the entry. */
    boolean onQuery(EdgeIndex.Cursor cursor, double entryX, double entryY, Similarity toQuery, double bias) {
        return rest(cursor, entryX, entryY, 1, toQuery, bias);
    }

    private boolean rest(EdgeIndex.Cursor cursor, double atX, double atY, int way, Similarity toOther, double bias) {
        int side = sideOf(atX, atY);
        if (side < 0) {
            return false;
        }
        Flank flank = flanks.get(side);
        double along = flank.axes().along(atX, atY);
        double near = way * shifts[side];
        double far = near - Math.copySign(flank.pitch(), near);
        outX = flank.axes().alongY();
        outY = -flank.axes().alongX();
        DoubleUnaryOperator gapAt = shift -> {
            x = atX + shift * flank.axes().alongX();
            y = atY + shift * flank.axes().alongY();
            int last = (way > 0 ? 4 : 1) + (int) Math.signum(shift);
            cursor.edge = lastEdges[last];
            cursor.find(toOther.x(x, y), toOther.y(x, y), Math.min(pixel, NEAR_ENOUGH * flank.pitch()));
            lastEdges[last] = cursor.edge;
            return cursor.distance + bias;
        };
        double gap;
        if (flank.tapersAt(along + near) && flank.tapersAt(along + far)) {
            // Each tooth differs from the next, so one that has travelled is a blend of two.
            double share = Math.abs(near) / flank.pitch();
            gap = share * gapAt.applyAsDouble(far) + (1 - share) * gapAt.applyAsDouble(near);
        } else if (flank.whole().holds(along)) {
            gap = gapAt.applyAsDouble(flank.whole().holds(along + near) ? near : far);
        } else {
            gap = atAnEnd(gapAt, near, far);
        }
        cursor.distance = gap - bias;
        return true;
    }

    /** The flank among whose teeth a point lies, or -1. Of a thread's two, it is the nearer. */
    private int sideOf(double atX, double atY) {
        for (int i = 0; i < shifts.length; i += 2) {
            int side = flanks.get(i).axes().out(atX, atY)
                            >= flanks.get(i + 1).axes().out(atX, atY)
                    ? i
                    : i + 1;
            Flank flank = flanks.get(side);
            double along = flank.axes().along(atX, atY);
            double out = flank.axes().out(atX, atY);
            if ((flank.whole().holds(along) && flank.reaches(out)) || flank.isAtAnEnd(along, out)) {
                return side;
            }
        }
        return -1;
    }

    /** Where teeth grow or dwindle, a tooth lies between its likenesses to either side, or where the entry's own edge is. */
    private static double atAnEnd(DoubleUnaryOperator gapAt, double near, double far) {
        double before = gapAt.applyAsDouble(near);
        double after = gapAt.applyAsDouble(far);
        double here = gapAt.applyAsDouble(0);
        double rolled = before * after <= 0 ? 0 : Math.abs(before) < Math.abs(after) ? before : after;
        double gap = Math.abs(here) < Math.abs(rolled) ? here : rolled;
        double unexplained = Math.abs(before) - MOVED_BY_SHIFT * Math.abs(near);
        return unexplained > Math.abs(gap) ? Math.copySign(unexplained, before) : gap;
    }
}
