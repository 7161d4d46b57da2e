package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;

/**
 * A large, bright and convex region in a dark surround: a lens's circle, a light pad or a sheet of paper. A bright plate looks the
 * same, with its holes for parts, so it is taken for the ground only on further evidence.
 *
 * @param region as it was traced, with the parts on it as its holes
 */
record LitField(Photo photo, Part region, Geometry hull) {
    /** Of the frame. */
    private static final double LEAST_AREA = 0.2;

    /** Of its hull, which leaves room for parts that lie across its rim. */
    private static final double CONVEX = 0.9;

    /** Parts cover less than this share of a field. A ring with a part in its bore is mostly bore. */
    private static final double MOST_COVERED = 0.5;

    /** The light fades over this share of a field's width at its rim, and a few pixels more. */
    private static final double RIM = 0.015;

    private static final double RIM_PIXELS = 4;

    /** A lens's circle is about the frame's centre to within this share of its radius. */
    private static final double CENTRED = 0.08;

    /** The largest of a photo's regions, if it could be a field. */
    static @Nullable LitField among(Photo photo, List<Part> parts) {
        Part largest = parts.stream()
                .max(Comparator.comparingDouble(part -> area(part.outline())))
                .orElse(null);
        if (largest == null || area(largest.outline()) < LEAST_AREA * (photo.greys().width * photo.greys().height)) {
            return null;
        }
        Step rim = new Step(photo, 1, largest.outline(), Step.NEAR);
        if (rim.within() <= rim.without()
                || largest.holes().stream().mapToDouble(LitField::area).sum()
                        > MOST_COVERED * area(largest.outline())) {
            return null;
        }
        Geometry hull = Jts.line(largest.outline()).convexHull();
        return area(largest.outline()) < CONVEX * hull.getArea() ? null : new LitField(photo, largest, hull);
    }

    /** Without the dark corners that a lens's circle leaves where it is larger than the frame. */
    static List<Part> withoutCorners(Photo photo, List<Part> parts) {
        int right = photo.greys().width - 1;
        int bottom = photo.greys().height - 1;
        List<Part> corners = Stream.of(
                        new Point(2, 2),
                        new Point(right - 2, 2),
                        new Point(2, bottom - 2),
                        new Point(right - 2, bottom - 2))
                .flatMap(corner -> parts.stream()
                        .filter(part -> part.outline().contains(corner.x(), corner.y()))
                        .limit(1))
                .toList();
        return corners.size() == 4
                        && corners.stream().allMatch(part -> part.holes().isEmpty())
                        && isLensCircle(photo, corners)
                ? parts.stream().filter(part -> !corners.contains(part)).toList()
                : parts;
    }

    private static boolean isLensCircle(Photo photo, List<Part> parts) {
        Point centre = centre(photo);
        DoubleSummaryStatistics radii = parts.stream()
                .map(Part::outline)
                .flatMap(ring -> IntStream.range(0, ring.size()).mapToObj(ring::point))
                .filter(at -> !photo.isOnFrame(at.x(), at.y()))
                .mapToDouble(centre::distance)
                .summaryStatistics();
        return radii.getMin() > Math.min(centre.x(), centre.y())
                && radii.getMax() - radii.getMin() < 2 * CENTRED * radii.getAverage();
    }

    private static Point centre(Photo photo) {
        return new Point(photo.greys().width / 2.0, photo.greys().height / 2.0);
    }

    /** Whether this photo alone shows that it is one: something on it has a hole, or it is a lens's circle that the frame cuts. */
    boolean isEvident(List<Part> parts) {
        return parts.stream()
                        .filter(part -> !part.equals(region))
                        .map(part -> part.outline().point(0))
                        .anyMatch(at -> region.holes().stream().anyMatch(hole -> hole.contains(at.x(), at.y())))
                || (isLensCircle(photo, List.of(region))
                        && region.holes().stream()
                                .noneMatch(hole -> hole.centroid()
                                                .distance(region.outline().centroid())
                                        < CENTRED * width()));
    }

    /** How far the things on it lie from its centre, as a mean by area, in its widths. A plate's holes keep that. NaN if it is empty. */
    double offset() {
        Point centre = region.outline().centroid();
        return region.holes().stream()
                        .mapToDouble(hole -> area(hole) * hole.centroid().distance(centre))
                        .sum()
                / region.holes().stream().mapToDouble(LitField::area).sum()
                / width();
    }

    private double width() {
        return Math.sqrt(hull.getArea());
    }

    /** Draws the field's rim out to the frame. A part that lies across the rim goes with it, and so is known to be clipped. */
    Photo widened(Photo image) {
        Coordinate[] corners = DouglasPeuckerSimplifier.simplify(hull, 1).getCoordinates();
        Coordinate centre = hull.getCentroid().getCoordinate();
        // For each side, the normal that gives 1 for a step from the centre to just inside that side.
        double[] normals = new double[2 * (corners.length - 1)];
        for (int k = 0; k + 1 < corners.length; k++) {
            double length = corners[k].distance(corners[k + 1]);
            double nx = (corners[k + 1].y - corners[k].y) / length;
            double ny = (corners[k].x - corners[k + 1].x) / length;
            double away = nx * (corners[k].x - centre.x) + ny * (corners[k].y - centre.y);
            boolean frame = photo.isOnFrame(corners[k].x, corners[k].y)
                    && photo.isOnFrame(corners[k + 1].x, corners[k + 1].y)
                    && nx * ny == 0;
            double reach = Math.copySign(Math.max(1, Math.abs(away) - (frame ? 0 : RIM * width() + RIM_PIXELS)), away);
            normals[2 * k] = nx / reach;
            normals[2 * k + 1] = ny / reach;
        }
        return image.map(plane -> {
            GrayF32 wide = plane.createSameShape();
            wide.forEachPixel((x, y, unset) -> {
                double out = 1;
                for (int k = 0; k < normals.length; k += 2) {
                    out = Math.max(out, normals[k] * (x - centre.x) + normals[k + 1] * (y - centre.y));
                }
                wide.unsafe_set(x, y, plane.get((int) Math.round(centre.x + (x - centre.x) / out), (int)
                        Math.round(centre.y + (y - centre.y) / out)));
            });
            return wide;
        });
    }

    private static double area(Ring ring) {
        return Math.abs(ring.signedArea());
    }
}
