package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;

/** Pushes drawings together into one outline. */
public final class SimulatedHeap {
    private static final GeometryFactory FACTORY = new GeometryFactory();

    /** A heap in mm, and where each drawing lies in it. */
    public record Layout(Shape shape, List<Similarity> poses) {}

    private SimulatedHeap() {}

    /** Slides each part towards the middle of the first from a random side, until it touches and {@code depth} mm more. */
    public static Layout push(List<Shape> drawings, double depth, SplittableRandom random) {
        Geometry heap = FACTORY.createPolygon();
        List<Similarity> poses = new ArrayList<>();
        for (Shape drawing : drawings) {
            Point centre = drawing.outline().centroid();
            Similarity pose = new Similarity(1, 0, -centre.x(), -centre.y(), false)
                    .then(Similarity.of(1, random.nextDouble(360), 0, 0, false));
            Geometry part = polygon(drawing.moved(pose));
            double angle = random.nextDouble(2 * Math.PI);
            double away = heap.isEmpty() ? depth : 400;
            for (double gap = 1; !heap.isEmpty() && gap > 0.01 && away > 0; away -= gap) {
                gap = heap.distance(AffineTransformation.translationInstance(
                                away * StrictMath.cos(angle), away * StrictMath.sin(angle))
                        .transform(part));
            }
            // A part that has only grazed the others slides on.
            Geometry joined;
            Similarity placed;
            do {
                away -= depth;
                placed = pose.then(
                        new Similarity(1, 0, away * StrictMath.cos(angle), away * StrictMath.sin(angle), false));
                joined = heap.union(polygon(drawing.moved(placed)));
            } while (!(joined instanceof Polygon) && away > 0);
            poses.add(placed);
            heap = joined;
        }
        return new Layout(shape(heap), poses);
    }

    /** The drawings as they lie, which must be in one piece. */
    public static Shape join(Shape... drawings) {
        return shape(Stream.of(drawings)
                .map(SimulatedHeap::polygon)
                .reduce(Geometry::union)
                .orElseThrow());
    }

    private static Shape shape(Geometry heap) {
        Polygon whole = (Polygon) heap;
        Ring[] holes = IntStream.range(0, whole.getNumInteriorRing())
                .mapToObj(i -> ring(whole.getInteriorRingN(i)))
                .toArray(Ring[]::new);
        return Shape.of("heap", null, ring(whole.getExteriorRing()), holes).withMmPerUnit(1.0);
    }

    private static Geometry polygon(Shape shape) {
        return FACTORY.createPolygon(
                line(shape.outline()),
                shape.holes().stream().map(SimulatedHeap::line).toArray(LinearRing[]::new));
    }

    private static LinearRing line(Ring ring) {
        return FACTORY.createLinearRing(IntStream.rangeClosed(0, ring.size())
                .mapToObj(i -> new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size())))
                .toArray(Coordinate[]::new));
    }

    private static Ring ring(LinearRing line) {
        return Ring.of(Arrays.stream(line.getCoordinates())
                .skip(1)
                .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                .toArray());
    }
}
