package dev.shapeline.study.simulate;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import java.util.SplittableRandom;
import org.locationtech.jts.algorithm.distance.DiscreteHausdorffDistance;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/** Damages drawings in mm. */
public final class Flaws {
    /** No flaw moves the edge by less than this, in mm. */
    public static final double SMALLEST = 0.9;

    private static final int ATTEMPTS = 200;
    private static final GeometryFactory FACTORY = new GeometryFactory();

    private Flaws() {}

    /**
     * The drawing with one chip or one burr, of about a millimetre, on its outline and clear of its holes.
     *
     * @throws IllegalArgumentException when it has no room for one
     */
    public static Shape damage(Shape drawing, SplittableRandom random) {
        Polygon sound = polygon(drawing.outline());
        Ring places = drawing.outline().resample(512);
        boolean chip = random.nextBoolean();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Point place = places.point(random.nextInt(places.size()));
            Polygon spot = polygon(Sketch.regular(place.x(), place.y(), random.nextDouble(1.1, 1.6), 9));
            Geometry result = chip ? sound.difference(spot) : sound.union(spot);
            if (result instanceof Polygon flawed
                    && flawed.getNumInteriorRing() == 0
                    && drawing.holes().stream().noneMatch(hole -> polygon(hole).isWithinDistance(spot, 0.5))
                    && DiscreteHausdorffDistance.distance(sound.getExteriorRing(), flawed.getExteriorRing())
                            >= SMALLEST) {
                return drawing.withRings(ring(flawed), drawing.holes());
            }
        }
        throw new IllegalArgumentException(drawing.id() + " has no room for a flaw");
    }

    static Polygon polygon(Ring ring) {
        Coordinate[] closed = new Coordinate[ring.size() + 1];
        for (int i = 0; i < closed.length; i++) {
            closed[i] = new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size()));
        }
        return FACTORY.createPolygon(closed);
    }

    private static Ring ring(Polygon polygon) {
        Coordinate[] closed = polygon.getExteriorRing().getCoordinates();
        double[] xy = new double[2 * (closed.length - 1)];
        for (int i = 0; i < closed.length - 1; i++) {
            xy[2 * i] = closed[i].x;
            xy[2 * i + 1] = closed[i].y;
        }
        return Ring.of(xy);
    }
}
