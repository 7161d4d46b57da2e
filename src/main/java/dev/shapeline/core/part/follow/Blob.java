package dev.shapeline.core.part.follow;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * As much of a silhouette as it takes to know it again in the next frame, in pixels.
 *
 * @param centre the centroid of its material
 * @param outline a few points of it, as seen from the centre
 * @param reaches how far it reaches from the centre in evenly spread directions, from +x towards +y
 * @param clipped the sides of the {@link Field} that cut it
 * @param rolls whether it could be a pin, a screw or a ball, which shows another edge as it rolls
 * @param world null without a calibration
 */
public record Blob(
        Shift centre,
        double area,
        List<Shift> outline,
        List<Double> reaches,
        int clipped,
        boolean rolls,
        @Nullable Located world) {
    private static final int POINTS = 32;
    private static final List<Shift> DIRECTIONS = IntStream.range(0, 16)
            .mapToObj(i -> new Shift(Math.cos(i * Math.PI / 8), Math.sin(i * Math.PI / 8)))
            .toList();

    /** Two views of one part differ in area by less than this factor. A bolt on a real belt varied by 1.1. */
    static final double ALIKE = 1.25;

    /** One silhouette lies on another when this share of its points does. Neighbours that touch share up to a third. */
    private static final double LIES_ON = 0.5;

    /** The centre in a calibration's coordinates, and what a pixel to the right and one down are there. */
    public record Located(Shift at, Shift right, Shift down) {
        static Located of(Shift pixel, Camera camera) {
            List<Shift> places = List.of(Shift.NONE, new Shift(1, 0), new Shift(0, 1)).stream()
                    .map(pixel::plus)
                    .map(at -> Shift.of(camera.calibration().locate(new Point(at.x(), at.y()))))
                    .toList();
            return new Located(
                    places.get(0),
                    places.get(1).minus(places.get(0)),
                    places.get(2).minus(places.get(0)));
        }

        Shift moved(Shift pixels) {
            return right.times(pixels.x()).plus(down.times(pixels.y()));
        }
    }

    /** Null for a shape that encloses nothing. */
    static @Nullable Blob of(Shape shape, @Nullable Field field, @Nullable Camera camera) {
        Ring ring = shape.outline();
        double area = ring.size() < 3 ? 0 : Math.abs(ring.signedArea());
        if (!(area > 0)) {
            return null;
        }
        Shift moment = Shift.of(ring.centroid()).times(area);
        for (Ring hole : shape.holes()) {
            double empty = hole.size() < 3 ? 0 : Math.abs(hole.signedArea());
            if (empty > 0 && empty < area) {
                area -= empty;
                moment = moment.minus(Shift.of(hole.centroid()).times(empty));
            }
        }
        Shift centre = moment.times(1 / area);
        if (!Double.isFinite(centre.length())) {
            return null;
        }
        Ring coarse = ring.resample(POINTS);
        List<Shift> outline = IntStream.range(0, POINTS)
                .mapToObj(i -> new Shift(rounded(coarse.x(i) - centre.x()), rounded(coarse.y(i) - centre.y())))
                .toList();
        List<Double> reaches = DIRECTIONS.stream()
                .map(way -> rounded(farthest(ring, way) - centre.dot(way)))
                .toList();
        Blob plain = new Blob(centre, area, outline, reaches, 0, false, null);
        return new Blob(
                centre,
                area,
                outline,
                reaches,
                field == null ? 0 : field.sidesTouched(Field.around(plain, centre), 0.06),
                shape.holes().isEmpty() && plain.hasMirrorAxis(),
                camera == null ? null : Located.of(centre, camera));
    }

    private static double farthest(Ring ring, Shift way) {
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < ring.size(); i++) {
            most = Math.max(most, ring.x(i) * way.x() + ring.y(i) * way.y());
        }
        return most;
    }

    private static double rounded(double pixels) {
        return Math.round(10 * pixels) / 10.0;
    }

    /** What is turned on a lathe is its own mirror image about one of its principal axes. */
    private boolean hasMirrorAxis() {
        double angle = Math.atan2(
                        outline.stream().mapToDouble(at -> 2 * at.x() * at.y()).sum(),
                        outline.stream()
                                .mapToDouble(at -> at.x() * at.x() - at.y() * at.y())
                                .sum())
                / 2;
        Ring ring = ring();
        double slack = 1 + coarseness(ring);
        return IntStream.range(0, 2)
                .mapToObj(i -> new Shift(Math.cos(angle + i * Math.PI / 2), Math.sin(angle + i * Math.PI / 2)))
                .anyMatch(axis -> outline.stream()
                        .allMatch(at -> holds(ring, axis.times(2 * at.dot(axis)).minus(at), slack)));
    }

    /** Towards a side of the {@link Field}. */
    double reach(int side) {
        return reaches.get(side * reaches.size() / 4);
    }

    /** Of a disc with its area. */
    double radius() {
        return Math.sqrt(area / Math.PI);
    }

    double farthestReach() {
        return reaches.stream().mapToDouble(reach -> reach).max().orElse(0);
    }

    boolean resembles(double otherArea) {
        return Math.max(area, otherArea) < ALIKE * Math.min(area, otherArea);
    }

    /** Whether it is the other moved, and neither turned nor changed. A trace's noise moves a reach by under a pixel. */
    boolean repeats(Blob other) {
        double slack = 1.2 + 0.01 * farthestReach();
        return IntStream.range(0, reaches.size())
                .allMatch(i -> Math.abs(reaches.get(i) - other.reaches.get(i)) <= slack);
    }

    /** Whether this, with its centre at a place that may be off by some slack, lies on the other or the other on it. */
    boolean overlaps(Shift at, Blob other, double slack) {
        return Field.around(this, at).meets(Field.around(other, other.centre), slack)
                && (liesOn(other, at.minus(other.centre), slack) || other.liesOn(this, other.centre.minus(at), slack));
    }

    private boolean liesOn(Blob other, Shift offset, double slack) {
        Ring ring = other.ring();
        double near = slack + coarseness(ring);
        return outline.stream().filter(at -> holds(ring, at.plus(offset), near)).count() >= LIES_ON * outline.size();
    }

    /** How far a corner can lie from the chord that cuts it off, roughly. */
    private static double coarseness(Ring ring) {
        return 0.3 * ring.perimeter() / ring.size();
    }

    private Ring ring() {
        double[] xy = new double[2 * outline.size()];
        for (int i = 0; i < outline.size(); i++) {
            xy[2 * i] = outline.get(i).x();
            xy[2 * i + 1] = outline.get(i).y();
        }
        return Ring.wrap(xy);
    }

    private static boolean holds(Ring ring, Shift place, double slack) {
        if (ring.contains(place.x(), place.y())) {
            return true;
        }
        for (int i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
            if (Line2D.ptSegDistSq(ring.x(before), ring.y(before), ring.x(i), ring.y(i), place.x(), place.y())
                    <= slack * slack) {
                return true;
            }
        }
        return false;
    }
}
