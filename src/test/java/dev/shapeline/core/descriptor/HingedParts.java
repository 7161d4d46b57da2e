package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;

/** Generated pliers and scissors, each opened to a random angle. As a program it prints them as shape records. */
public final class HingedParts {
    private static final GeometryFactory FACTORY = new GeometryFactory();

    /** The radius of the boss round the pivot. */
    private static final double JOINT = 10;

    private HingedParts() {}

    public static void main(String[] arguments) {
        generate(20, 1).forEach(shape -> System.out.println(ShapeJson.line(shape)));
    }

    /** Ten tools that differ in the length of their jaws, at openings of 35 to 110 degrees. */
    static List<Shape> generate(int openings, long seed) {
        Random random = new Random(seed);
        List<Shape> shapes = new ArrayList<>();
        for (int jaw = 30; jaw <= 90; jaw += 15) {
            for (String kind : List.of("pliers", "scissors")) {
                for (int i = 0; i < openings; i++) {
                    String label = kind + "-" + jaw;
                    shapes.add(
                            tool(label + "/" + i, label, jaw, kind.equals("scissors"), 35 + 75 * random.nextDouble()));
                }
            }
        }
        return shapes;
    }

    static Shape tool(String id, String label, double jaw, boolean fingerRings, double openingDeg) {
        Geometry lever = FACTORY.createLineString(new Coordinate[] {new Coordinate(-90, 0), new Coordinate(jaw, 0)})
                .buffer(3)
                .union(FACTORY.createPoint(new Coordinate(0, 0)).buffer(JOINT));
        if (fingerRings) {
            Geometry centre = FACTORY.createPoint(new Coordinate(-90, 0));
            lever = lever.union(centre.buffer(13)).difference(centre.buffer(8));
        }
        Polygon both = (Polygon) lever.union(AffineTransformation.rotationInstance(Math.toRadians(openingDeg))
                .transform(lever));
        return Shape.of(
                id,
                label,
                ring(both.getExteriorRing()),
                IntStream.range(0, both.getNumInteriorRing())
                        .mapToObj(i -> ring(both.getInteriorRingN(i)))
                        .toArray(Ring[]::new));
    }

    private static Ring ring(LineString line) {
        return Ring.of(Arrays.stream(line.getCoordinates())
                .flatMapToDouble(point -> DoubleStream.of(point.x, point.y))
                .toArray());
    }
}
