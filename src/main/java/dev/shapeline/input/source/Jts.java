package dev.shapeline.input.source;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.PolygonExtracter;

/** Between rings and JTS. */
public final class Jts {
    public static final GeometryFactory FACTORY = new GeometryFactory();

    private Jts() {}

    /** The vertices, without a last one that repeats the first. */
    public static Ring ring(Coordinate[] points) {
        int count =
                points.length > 1 && points[0].equals2D(points[points.length - 1]) ? points.length - 1 : points.length;
        PointBuffer buffer = new PointBuffer(count);
        for (int i = 0; i < count; i++) {
            buffer.add(points[i].x, points[i].y);
        }
        return buffer.take();
    }

    /** The ring as a closed line. It must have a vertex. */
    public static LineString line(Ring ring) {
        Coordinate[] points = new Coordinate[ring.size() + 1];
        for (int i = 0; i < points.length; i++) {
            points[i] = new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size()));
        }
        return FACTORY.createLineString(points);
    }

    /** What the ring encloses. It must have two vertices. */
    public static Polygon polygon(Ring ring) {
        return FACTORY.createPolygon(line(ring).getCoordinates());
    }

    /** The outline, then the holes. */
    public static List<Ring> rings(Polygon polygon) {
        return IntStream.rangeClosed(0, polygon.getNumInteriorRing())
                .mapToObj(i -> i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1))
                .map(ring -> ring(ring.getCoordinates()))
                .toList();
    }

    /** The polygons of a geometry that is one or several. */
    public static List<Polygon> polygons(Geometry geometry) {
        List<?> polygons = PolygonExtracter.getPolygons(geometry);
        return polygons.stream()
                .map(Polygon.class::cast)
                .filter(polygon -> !polygon.isEmpty())
                .toList();
    }

    public static Point point(Coordinate at) {
        return new Point(at.x, at.y);
    }

    public static Envelope box(Ring ring) {
        Envelope box = new Envelope();
        for (int i = 0; i < ring.size(); i++) {
            box.expandToInclude(ring.x(i), ring.y(i));
        }
        return box;
    }

    /** A length or a coordinate, for a message. */
    public static String text(double value) {
        double rounded = Math.rint(value * 1e9) / 1e9;
        return !Double.isFinite(rounded)
                ? Double.toString(value)
                : BigDecimal.valueOf(rounded)
                        .round(new MathContext(6))
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
