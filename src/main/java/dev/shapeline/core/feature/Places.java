package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;

/** Finds the sample of a {@link Boundary} that is nearest to a point on one of its edges. Such a sample is a place. Immutable. */
public final class Places {
    private final Boundary boundary;

    /** For each edge, the place of its start and how many places it spans; and its ring. */
    private final float[] edgeStart;

    private final float[] edgeSpan;
    private final int[] edgeRing;

    public Places(Boundary boundary) {
        this.boundary = boundary;
        List<double[]> places = IntStream.range(0, boundary.rings.size())
                .mapToObj(boundary::placesOfVertices)
                .toList();
        edgeRing = new int[places.stream().mapToInt(ring -> ring.length - 1).sum()];
        edgeStart = new float[edgeRing.length];
        edgeSpan = new float[edgeRing.length];
        for (int r = 0, edge = 0; r < places.size(); r++) {
            for (int i = 0; i + 1 < places.get(r).length; i++, edge++) {
                edgeRing[edge] = r;
                edgeStart[edge] = (float) (boundary.ringStart[r] + places.get(r)[i]);
                edgeSpan[edge] = (float) (places.get(r)[i + 1] - places.get(r)[i]);
            }
        }
    }

    /** The place nearest to a point, on whose nearest edge the cursor rests. */
    public int of(EdgeIndex.Cursor cursor, double x, double y) {
        int place = (int) (edgeStart[cursor.edge] + cursor.share(x, y) * edgeSpan[cursor.edge] + 0.5);
        int ring = edgeRing[cursor.edge];
        return place < boundary.ringStart[ring + 1] ? place : boundary.ringStart[ring];
    }

    /** The kth place of a ring, counted round and round in either direction. */
    public static int round(Boundary boundary, int ring, int k) {
        return boundary.ringStart[ring] + Math.floorMod(k, boundary.ringStart[ring + 1] - boundary.ringStart[ring]);
    }

    /** The vertices of a polygon that keeps within a distance of a ring, the first again at the end. The z of each is its place in the ring. */
    public static Coordinate[] simplified(Boundary boundary, int r, double within) {
        Ring ring = boundary.edgeRing(r);
        double[] places = boundary.placesOfVertices(r);
        Coordinate[] points = new Coordinate[places.length];
        Arrays.setAll(points, i -> new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size()), places[i]));
        return DouglasPeuckerSimplifier.simplify(new GeometryFactory().createLineString(points), within)
                .getCoordinates();
    }
}
