package dev.shapeline.core.match.rigid;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.List;

/** Turns a trial into what an answer reports, in the coordinates and units that the two shapes came in. */
final class Placement {
    private static final int CORRESPONDENCES = 32;
    private static final double NEAR_ENOUGH = 0.005;

    private Placement() {}

    static Fit of(Inspection trial) {
        Boundary seen = trial.query.boundary;
        Boundary taught = trial.template.boundary;
        Similarity toEntry = withinOnePeriod(trial);
        Similarity pose = taught.toOriginal.inverse().then(toEntry.inverse()).then(seen.toOriginal);
        Point pick = trial.entry.specimen.shape().teaching().pickPoint();
        int symmetry = trial.template.symmetry().order;
        double angle = pose.rotationDeg() > 360 - 1e-6 ? 0 : pose.rotationDeg();
        return new Fit(
                new Pose(pose.scale(), angle, pose.tx(), pose.ty(), pose.mirrored(), symmetry),
                deviation(trial),
                correspondences(trial, toEntry),
                tolerance(trial),
                trial.backwards().outlineShare(),
                pick == null ? null : pose.apply(pick));
    }

    static double tolerance(Inspection trial) {
        return trial.template.inUserUnits(trial.tolerance * trial.pose.scale());
    }

    static boolean isWorstOnQuery(Inspection trial) {
        return trial.forwards.max >= trial.backwards().max * trial.pose.scale();
    }

    static Deviation deviation(Inspection trial) {
        double unit = trial.pose.scale() * trial.template.unit;
        Point worst = trial.query.boundary.toOriginal.apply(
                isWorstOnQuery(trial)
                        ? new Point(trial.forwards.worstX, trial.forwards.worstY)
                        : trial.pose.inverse().apply(new Point(trial.backwards().worstX, trial.backwards().worstY)));
        return new Deviation(trial.max * unit, trial.rms * unit, worst.x(), worst.y());
    }

    /**
     * Of the poses that a symmetric entry cannot tell apart, the one whose angle is in the first period; for a round
     * entry, the one whose angle is 0. An exact copy of a nearly symmetric sample keeps its true pose.
     */
    private static Similarity withinOnePeriod(Inspection trial) {
        int order = trial.template.symmetry().order;
        if (order == 1) {
            return trial.pose;
        }
        double angle = trial.pose.inverse().rotationDeg();
        double period = 360.0 / Math.max(order, 1);
        double excess = order == 0 ? angle : period * Math.floor((angle + 1e-7) / period);
        Similarity turned = trial.pose.then(Similarity.of(1, trial.mirrored() ? -excess : excess, 0, 0, false));
        if (trial.rms < 0.04 * trial.tolerance) {
            Inspection other = new Inspection(trial.query, trial.entry, turned, Inspection.Depth.FAIR);
            if (other.max > 0.004 * trial.query.boundary.diameter() && other.rms > 4 * trial.rms) {
                return trial.pose;
            }
        }
        return turned;
    }

    /** Evenly spaced points of the query's outline, each with the nearest point of the entry's. */
    private static List<Correspondence> correspondences(Inspection trial, Similarity toEntry) {
        Similarity queryBack = trial.query.boundary.toOriginal;
        Similarity entryBack = trial.template.boundary.toOriginal;
        Ring points = trial.query.boundary.rings.get(0).resample(CORRESPONDENCES);
        EdgeIndex.Cursor cursor = trial.template.outline().cursor();
        List<Correspondence> links = new ArrayList<>(CORRESPONDENCES);
        for (int i = 0; i < CORRESPONDENCES; i++) {
            Point seen = points.point(i);
            Point at = toEntry.apply(seen);
            cursor.find(at.x(), at.y(), NEAR_ENOUGH);
            Point taught = entryBack.apply(
                    new Point(at.x() - cursor.distance * cursor.normalX, at.y() - cursor.distance * cursor.normalY));
            seen = queryBack.apply(seen);
            links.add(new Correspondence(taught.x(), taught.y(), seen.x(), seen.y()));
        }
        return links;
    }
}
