package dev.shapeline.core.match.elastic;

import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.geometry.Similarity;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;

/** The distance between the query and the posed entry, over outline and holes in both directions. */
final class Hausdorff {
    private static final GeometryFactory GEOMETRY = new GeometryFactory();

    /** Even samples over all rings of one shape. */
    private static final int SAMPLES = 256;

    private final boolean everyVertex;
    private double squares;
    private int count;
    private double max;
    private Point worst;

    private Hausdorff(boolean everyVertex, Point worst) {
        this.everyVertex = everyVertex;
        this.worst = worst;
    }

    /** Where the entry has a tolerance, every vertex is measured too: a thin burr can lie between two samples. */
    static Deviation deviation(Silhouette query, Specimen entry, Similarity pose) {
        List<Ring> seen = rings(query).toList();
        List<Ring> taught =
                rings(entry.silhouette()).map(ring -> ring.moved(pose)).toList();
        Hausdorff gaps = new Hausdorff(
                entry.shape().teaching().tolerance() != null, query.outline().point(0));
        gaps.measure(seen, taught);
        gaps.measure(taught, seen);
        double unit = Objects.requireNonNullElse(entry.shape().mmPerUnit(), 1.0) / pose.scale();
        return new Deviation(
                unit * gaps.max, unit * Math.sqrt(gaps.squares / gaps.count), gaps.worst.x(), gaps.worst.y());
    }

    private void measure(List<Ring> from, List<Ring> to) {
        IndexedFacetDistance target = new IndexedFacetDistance(
                GEOMETRY.createMultiLineString(to.stream().map(Hausdorff::line).toArray(LineString[]::new)));
        double length = from.stream().mapToDouble(Ring::perimeter).sum();
        for (Ring ring : from) {
            Ring samples = ring.resample(Math.max(1, (int) Math.round(SAMPLES * ring.perimeter() / length)));
            for (int i = 0; i < samples.size(); i++) {
                double gap = gap(target, samples.point(i));
                squares += gap * gap;
                count++;
            }
            for (int i = 0; everyVertex && i < ring.size(); i++) {
                gap(target, ring.point(i));
            }
        }
    }

    private double gap(IndexedFacetDistance target, Point point) {
        double gap = target.distance(GEOMETRY.createPoint(new Coordinate(point.x(), point.y())));
        if (gap > max) {
            max = gap;
            worst = point;
        }
        return gap;
    }

    private static Stream<Ring> rings(Silhouette silhouette) {
        return Stream.concat(Stream.of(silhouette.outline()), silhouette.holes().stream());
    }

    private static LineString line(Ring ring) {
        Coordinate[] points = new Coordinate[ring.size() + 1];
        for (int i = 0; i < points.length; i++) {
            points[i] = new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size()));
        }
        return GEOMETRY.createLineString(points);
    }
}
