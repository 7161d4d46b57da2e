package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Turns an inspection into what an answer reports, in the coordinates and units that the two shapes came in. */
public final class Placement {
    private static final int CORRESPONDENCES = 32;

    /** A walk along the outline that ends this near a point has found its partner, in the entry's radii. */
    private static final double NEAR_ENOUGH = 0.005;

    /** A copy of the entry has an rms below this share of the tolerance, which no second view of a part reaches. */
    private static final double EXACT_COPY = 0.04;

    /** A copy keeps its true angle when another period's has this many times the rms, and is visibly off. */
    private static final double WORSE_RMS = 4;

    /** The largest gap of a copy whose coordinates were rounded, in diameters. */
    private static final double COPY = 3e-4;

    /** In pixels: how far apart two copies of a staircase lie once smoothed, and how far their stairs do. Another view has other stairs. */
    private static final double SMOOTHED_PIXELS = 1;

    private static final double SAME_STAIRS = 0.2;

    private static final double ANGLE_ROUNDING_DEG = 1e-6;

    private Placement() {}

    /**
     * The fit of an inspection in both directions.
     *
     * @param frame the entry to give the pose of: the inspected one, or the sample that has the label's frame
     * @param links the profile's own correspondences; with none, nearest points are paired, and the angle is brought
     *     into the first period of the entry's symmetry
     * @param limited whether the part is held to the tolerance
     */
    public static Fit of(
            Inspection inspection,
            Template frame,
            List<Correspondence> links,
            boolean limited,
            List<Flaw> flaws,
            List<Measurement> measurements) {
        boolean own = frame.specimen.equals(inspection.template.specimen);
        Inspection posed = own
                ? inspection
                : Inspection.of(
                        inspection.query,
                        frame,
                        inspection.template.frame().toEntry().then(inspection.map()),
                        false,
                        Inspection.Depth.ROUGH);
        Similarity toEntry = links.isEmpty() ? withinOnePeriod(posed) : posed.pose;
        Similarity pose =
                frame.boundary.toOriginal.inverse().then(toEntry.inverse()).then(inspection.query.boundary.toOriginal);
        Point pick = own ? frame.pickPoint() : frame.specimen.shape().teaching().pickPoint();
        double angle = pose.rotationDeg() > 360 - ANGLE_ROUNDING_DEG ? 0 : pose.rotationDeg();
        return new Fit(
                new Pose(pose.scale(), angle, pose.tx(), pose.ty(), pose.mirrored(), frame.symmetry().order),
                limited ? inspection.deviation() : inspection.largestGap(),
                links.isEmpty() ? nearestPoints(posed, inspection.pointsSeen(CORRESPONDENCES), toEntry) : links,
                limited ? inspection.limit() : null,
                limited ? inspection.backwards().outlineShare() : null,
                pick == null ? null : pose.apply(pick),
                !inspection.query.isOfFreeSize(inspection.template),
                flaws,
                measurements,
                null);
    }

    /** Whether the query is the entry itself, moved, and not another view of such a part. */
    public static boolean isCopy(Inspection inspection) {
        Boundary seen = inspection.query.boundary;
        double near = COPY * seen.diameter();
        if (inspection.max < near || seen.inset == 0 || inspection.max > SMOOTHED_PIXELS * seen.pixel) {
            return inspection.max < near;
        }
        // Two copies of a staircase are smoothed differently when they start at different vertices.
        Ring outline = seen.rings.get(0).moved(inspection.pose);
        double within = SAME_STAIRS * seen.pixel * inspection.pose.scale();
        EdgeIndex.Cursor cursor = inspection.template.outline().cursor();
        return IntStream.range(0, outline.size()).allMatch(i -> {
            cursor.find(outline.x(i), outline.y(i), within);
            return Math.abs(cursor.distance) < within;
        });
    }

    /**
     * Of the poses that a symmetric entry cannot tell apart, the one whose angle is in the first period; for a round
     * entry, the one whose angle is 0. An exact copy of a nearly symmetric sample keeps its true pose.
     */
    private static Similarity withinOnePeriod(Inspection found) {
        int order = found.template.symmetry().order;
        if (order == 1) {
            return found.pose;
        }
        double angle = found.pose.inverse().rotationDeg();
        double period = 360.0 / Math.max(order, 1);
        double excess = order == 0 ? angle : period * Math.floor((angle + ANGLE_ROUNDING_DEG / 10) / period);
        Similarity turned = found.pose.then(Similarity.of(1, found.mirrored() ? -excess : excess, 0, 0, false));
        if (found.rms < EXACT_COPY * found.tolerance) {
            Inspection other = new Inspection(found.query, found.template, turned, Inspection.Depth.FAIR);
            if (other.max > Symmetry.DRAWING_SLACK * found.query.boundary.diameter()
                    && other.rms > WORSE_RMS * found.rms) {
                return found.pose;
            }
        }
        return turned;
    }

    /** Points of the query, each with the nearest point of the entry's. */
    private static List<Correspondence> nearestPoints(Inspection inspection, Ring points, Similarity toEntry) {
        Similarity queryBack = inspection.query.boundary.toOriginal;
        Similarity entryBack = inspection.template.boundary.toOriginal;

        EdgeIndex.Cursor cursor = inspection.template.outline().cursor();
        List<Correspondence> links = new ArrayList<>(CORRESPONDENCES);
        for (int i = 0; i < points.size(); i++) {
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
