package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.util.LinearComponentExtracter;
import org.locationtech.jts.operation.buffer.VariableBuffer;

/** The region within a limit of a boundary, for a picture. */
final class BandOutline {
    /** Bounds on the cost of the union. */
    private static final int MOST_PLACES = 400;

    private static final int MOST_RINGS = 40;

    /** A drawn edge may be off by this share of the limit. */
    private static final double SLACK = 0.08;

    private BandOutline() {}

    /** The region's rings, in the shape's own coordinates. An infinite limit is left out. */
    static List<Ring> of(Boundary boundary, IntToDoubleFunction limitAt) {
        int rings = Math.min(MOST_RINGS, boundary.rings.size());
        int stride = 1 + boundary.ringStart[rings] / MOST_PLACES;
        List<Ring> edges = new ArrayList<>();
        for (int r = 0; r < rings; r++) {
            int first = boundary.ringStart[r];
            int count = boundary.ringStart[r + 1] - first;
            int kept = Math.max(Math.min(count, 8), count / stride);
            List<Coordinate> places = telling(IntStream.rangeClosed(0, kept)
                    .map(k -> first + k * count / kept % count)
                    .mapToObj(i -> place(boundary.x[i], boundary.y[i], limitAt.applyAsDouble(i)))
                    .toList());
            Geometry band = VariableBuffer.buffer(
                    new GeometryFactory().createLineString(places.toArray(Coordinate[]::new)),
                    places.stream().mapToDouble(Coordinate::getZ).toArray());
            for (Object line : LinearComponentExtracter.getLines(band)) {
                edges.add(Ring.of(Arrays.stream(((Geometry) line).getCoordinates())
                                .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                                .toArray())
                        .moved(boundary.toOriginal));
            }
        }
        return edges;
    }

    /** Its z is its limit. */
    private static Coordinate place(double x, double y, double limit) {
        return new Coordinate(x, y, Double.isFinite(limit) ? limit : 0);
    }

    /** Without the places at which the band runs straight on, as each costs a union. */
    private static List<Coordinate> telling(List<Coordinate> places) {
        List<Coordinate> kept = new ArrayList<>(List.of(places.get(0)));
        for (int from = 0, to = 2; to < places.size(); to++) {
            if (!runsStraight(places.subList(from, to + 1))) {
                from = to - 1;
                kept.add(places.get(from));
            }
        }
        kept.add(places.get(places.size() - 1));
        return kept;
    }

    private static boolean runsStraight(List<Coordinate> run) {
        Coordinate start = run.get(0);
        Coordinate end = run.get(run.size() - 1);
        LineSegment chord = new LineSegment(start, end);
        return run.stream().allMatch(place -> {
            double limit = start.z + chord.segmentFraction(place) * (end.z - start.z);
            return chord.distance(place) + Math.abs(limit - place.z) <= SLACK * place.z;
        });
    }
}
