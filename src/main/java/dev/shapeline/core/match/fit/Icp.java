package dev.shapeline.core.match.fit;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Roll;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.shape.Boundary;
import org.ejml.data.DMatrix4;
import org.ejml.data.DMatrix4x4;
import org.ejml.dense.fixed.CommonOps_DDF4;

/**
 * Point-to-line iterative closest point (Chen and Medioni, 1992) with Geman-McClure weights, so that a flaw or a covered
 * stretch does not pull the pose. A direction that the shape leaves free, as a circle does its rotation, stays put.
 */
public final class Icp {
    private static final double DAMPING = 1e-6;

    /** Holds the rotation as firmly as this many samples would, lest noise turn a disc whose notch few samples see. */
    private static final double TURN_DAMPING = 0.1;

    /** A walk that ends this near an edge is trusted to have found the right one. */
    private static final double NEAR_ENOUGH = 0.03;

    /** The weights' width settles at this many typical residuals, and at no less than this in the entry's radii. */
    private static final double WIDTH_IN_RESIDUALS = 4;

    private static final double NARROWEST = 1e-3;

    /**
     * The schedule, set by trial for the fewest rounds on the generated parts: the fit ends when a step moves less than
     * STILL typical residuals at a width within NARROW times the settled one. Until then the width changes by these factors.
     */
    private static final double STILL = 0.6;

    private static final double NARROW = 1.5;
    private static final double NARROWING = 0.6;
    private static final double QUICK_NARROWING = 0.2;
    private static final double MOST_WIDENING = 1.25;

    /** A free scale that changes by more has collapsed on to one stretch. */
    private static final double MOST_GROWTH = 2;

    private final Boundary source;
    private final Template entry;
    private final Boundary target;
    private final int[] samples;
    private final boolean scaleFree;
    private final EdgeIndex.Cursor cursor;
    private final int[] edges;
    private final double[] residuals;

    /** How each residual grows with rotation, scale, x and y. */
    private final double[] slopes;

    private Similarity pose;

    private Icp(Boundary source, int[] samples, Template target, Similarity start, boolean scaleFree) {
        this.source = source;
        this.samples = samples;
        entry = target;
        this.target = target.boundary;
        this.scaleFree = scaleFree;
        pose = start;
        cursor = target.edges.cursor();
        edges = new int[samples.length];
        residuals = new double[samples.length];
        slopes = new double[4 * samples.length];
    }

    /**
     * Improves a map of {@code source} onto {@code target}.
     *
     * @param reach how far off the start may be: gaps well past it count as flaws from the first round
     */
    public static Similarity refine(
            Boundary source,
            int[] samples,
            Template target,
            Similarity start,
            boolean scaleFree,
            double reach,
            int rounds) {
        Icp icp = new Icp(source, samples, target, start, scaleFree);
        double floor = Math.max(NARROWEST, Math.max(source.pixel * start.scale(), target.boundary.pixel));
        double width = Math.max(floor, reach);
        for (int round = 0; round < rounds; round++) {
            icp.measure(round == 0);
            double typical = icp.meanWithin(width);
            double settled = Math.max(floor, WIDTH_IN_RESIDUALS * typical);
            boolean narrow = width <= NARROW * settled;
            boolean still = icp.step(Math.max(width, settled)) < STILL * typical + 1e-6;
            if (still && (narrow || icp.largestResidual() < settled)) {
                break;
            }
            width = Math.max(Math.min(settled, MOST_WIDENING * width), width * (still ? QUICK_NARROWING : NARROWING));
        }
        double growth = icp.pose.scale() / start.scale();
        return growth > 1 / MOST_GROWTH && growth < MOST_GROWTH ? icp.pose : start;
    }

    /** Pairs each sample with an edge. */
    private void measure(boolean first) {
        double bias = source.inset * pose.scale() - target.inset;
        Roll roll = entry.roll(source, pose);
        for (int k = 0; k < samples.length; k++) {
            double x = pose.x(source.x[samples[k]], source.y[samples[k]]);
            double y = pose.y(source.x[samples[k]], source.y[samples[k]]);
            if (roll != null && roll.onEntry(cursor, x, y, bias)) {
                double outwards = cursor.normalX * roll.outX + cursor.normalY * roll.outY;
                cursor.normalX = outwards * roll.outX;
                cursor.normalY = outwards * roll.outY;
            } else if (first) {
                cursor.jump(x, y);
            } else {
                cursor.edge = edges[k];
                cursor.find(x, y, NEAR_ENOUGH);
            }
            edges[k] = cursor.edge;
            residuals[k] = cursor.distance + bias;
            slopes[4 * k] = cursor.normalY * x - cursor.normalX * y;
            slopes[4 * k + 1] = scaleFree ? cursor.normalX * x + cursor.normalY * y : 0;
            slopes[4 * k + 2] = cursor.normalX;
            slopes[4 * k + 3] = cursor.normalY;
        }
    }

    /** The size of a typical residual, leaving out those past a limit: up to half of them may be another part's. */
    private double meanWithin(double limit) {
        double sum = 0;
        int count = 0;
        for (double residual : residuals) {
            if (Math.abs(residual) <= limit) {
                sum += Math.abs(residual);
                count++;
            }
        }
        return count == 0 ? limit : sum / count;
    }

    private double largestResidual() {
        double most = 0;
        for (double residual : residuals) {
            most = Math.max(most, Math.abs(residual));
        }
        return most;
    }

    /** One weighted Gauss-Newton step. Returns the root mean square change that it makes to the residuals. */
    private double step(double width) {
        DMatrix4x4 h = new DMatrix4x4();
        DMatrix4 g = new DMatrix4();
        double perWidth = 1 / width;
        double total = 0;
        for (int k = 0; k < samples.length; k++) {
            double ratio = residuals[k] * perWidth;
            double weight = 1 / ((1 + ratio * ratio) * (1 + ratio * ratio));
            double turn = slopes[4 * k];
            double grow = slopes[4 * k + 1];
            double x = slopes[4 * k + 2];
            double y = slopes[4 * k + 3];
            h.a11 += weight * turn * turn;
            h.a12 += weight * turn * grow;
            h.a13 += weight * turn * x;
            h.a14 += weight * turn * y;
            h.a22 += weight * grow * grow;
            h.a23 += weight * grow * x;
            h.a24 += weight * grow * y;
            h.a33 += weight * x * x;
            h.a34 += weight * x * y;
            h.a44 += weight * y * y;
            double pull = weight * residuals[k];
            g.a1 -= pull * turn;
            g.a2 -= pull * grow;
            g.a3 -= pull * x;
            g.a4 -= pull * y;
            total += weight;
        }
        h.a11 += TURN_DAMPING;
        DMatrix4 d = solve(h, g, DAMPING * total + 1e-12);
        pose = pose.then(turn(d.a1, 1 + d.a2, d.a3, d.a4));
        return Math.sqrt(Math.abs(CommonOps_DDF4.dot(d, g)) / total);
    }

    /** Solves a symmetric system given by its upper triangle; no step at all when it is singular. */
    private static DMatrix4 solve(DMatrix4x4 h, DMatrix4 g, double damping) {
        h.a21 = h.a12;
        h.a31 = h.a13;
        h.a32 = h.a23;
        h.a41 = h.a14;
        h.a42 = h.a24;
        h.a43 = h.a34;
        h.a11 += damping;
        h.a22 += damping;
        h.a33 += damping;
        h.a44 += damping;
        DMatrix4 solution = new DMatrix4();
        if (CommonOps_DDF4.invert(h, h)) {
            CommonOps_DDF4.mult(h, g, solution);
        }
        return solution;
    }

    /** A small turn, by Cayley's rational form, which keeps the scale exact. */
    private static Similarity turn(double angle, double scale, double tx, double ty) {
        double half = angle / 2;
        double norm = scale / (1 + half * half);
        return new Similarity(norm * (1 - half * half), norm * angle, tx, ty, false);
    }
}
