package dev.shapeline.core.gauge;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Short ways to draw parts and to gauge them. */
final class Gauging {
    /** A link in mm with a chamfer, a bore of 8 at the origin, and a hole of 4. */
    static final Shape LINK = link(8, 24, 8, 34);

    private Gauging() {}

    static Shape link(double bore, double pitch, double top, double end) {
        return part(
                Ring.of(-9, -8, 27, -8, end, -1, end, top, -9, top),
                Rings.circle(0, 0, bore / 2),
                Rings.circle(pitch, 0, 2));
    }

    static Shape part(Ring outline, Ring... holes) {
        return Shape.of("part", "part", outline, holes).withMmPerUnit(1.0);
    }

    static Measure diameter(double x, double y) {
        return measure(Measure.Kind.DIAMETER, x, y);
    }

    static Measure distance(double... xy) {
        return measure(Measure.Kind.DISTANCE, xy);
    }

    static Measure angle(double... xy) {
        return measure(Measure.Kind.ANGLE, xy);
    }

    static Measure limited(Measure measure, double min, double max) {
        return new Measure(measure.name(), measure.kind(), measure.at(), min, max);
    }

    static Gauge gauge(Shape entry, Measure... measures) {
        return new Gauge(entry.withTeaching(Teaching.NONE.withMeasures(List.of(measures))), Silhouette.of(entry));
    }

    /** For a part that lies as the entry does. */
    static List<Measurement> take(Gauge gauge, Shape part, int symmetry) {
        return gauge.measure(part, Silhouette.of(part), Similarity.IDENTITY, symmetry);
    }

    /** NaN for a missing feature. */
    static double[] values(List<Measurement> measurements) {
        return measurements.stream()
                .mapToDouble(one -> requireNonNullElse(one.value(), Double.NaN))
                .toArray();
    }

    static Measure measure(Measure.Kind kind, double... xy) {
        Ring at = Ring.of(xy);
        return new Measure(
                kind + Arrays.toString(xy),
                kind,
                IntStream.range(0, at.size()).mapToObj(at::point).toList(),
                null,
                null);
    }
}
