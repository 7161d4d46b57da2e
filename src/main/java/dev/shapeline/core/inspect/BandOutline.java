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
import org.locationtech.jts.geom.util.LinearComponentExtracter;
import org.locationtech.jts.operation.buffer.VariableBuffer;

/** The region within a limit of a boundary, for a picture. */
final class BandOutline {
    /** Bounds on the cost of the union. */
    private static final int MOST_PLACES = 400;

    private static final int MOST_RINGS = 40;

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
            int[] places = IntStream.rangeClosed(0, kept)
                    .map(k -> first + k * count / kept % count)
                    .toArray();
            Geometry band = VariableBuffer.buffer(
                    new GeometryFactory()
                            .createLineString(Arrays.stream(places)
                                    .mapToObj(i -> new Coordinate(boundary.x[i], boundary.y[i]))
                                    .toArray(Coordinate[]::new)),
                    Arrays.stream(places)
                            .mapToDouble(limitAt)
                            .map(limit -> Double.isFinite(limit) ? limit : 0)
                            .toArray());
            for (Object line : LinearComponentExtracter.getLines(band)) {
                edges.add(Ring.of(Arrays.stream(((Geometry) line).getCoordinates())
                                .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                                .toArray())
                        .moved(boundary.toOriginal));
            }
        }
        return edges;
    }
}
