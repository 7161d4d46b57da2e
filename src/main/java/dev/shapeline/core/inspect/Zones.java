package dev.shapeline.core.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Zone;
import java.util.List;

/** An entry's zones, in the units of its {@link Boundary}. */
final class Zones {
    private final List<Ring> polygons;
    private final double[] limits;

    /** The zones of a sample, which {@code toUnits} lays on the entry. */
    Zones(Shape sample, Similarity toUnits) {
        List<Zone> zones = sample.teaching().zones();
        double scale = toUnits.scale() / requireNonNullElse(sample.mmPerUnit(), 1.0);
        polygons = zones.stream().map(zone -> zone.points().moved(toUnits)).toList();
        limits = zones.stream()
                .mapToDouble(zone -> scale * requireNonNullElse(zone.tolerance(), Double.POSITIVE_INFINITY))
                .toArray();
    }

    boolean isEmpty() {
        return limits.length == 0;
    }

    /** The limit of the last zone that holds a point: infinite where it is ignored, and NaN outside all zones. */
    double limit(double x, double y) {
        for (int i = limits.length - 1; i >= 0; i--) {
            if (polygons.get(i).contains(x, y)) {
                return limits[i];
            }
        }
        return Double.NaN;
    }

    /** Whether the middle of a ring, after a move, lies where everything is ignored, and its first vertex too. */
    boolean ignores(Ring ring, Similarity move) {
        return !isEmpty() && ignores(move.apply(ring.centroid())) && ignores(move.apply(ring.point(0)));
    }

    boolean ignores(Point point) {
        return limit(point.x(), point.y()) == Double.POSITIVE_INFINITY;
    }
}
