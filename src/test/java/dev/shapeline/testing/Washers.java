package dev.shapeline.testing;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Washers and plates in mm, whose dimensions a test chooses. */
public final class Washers {
    private static final int POINTS = 90;

    private Washers() {}

    /** With these radii and a tolerance of 0.3 mm. */
    public static Shape drawing(String label, double outer, double bore) {
        return Shape.of(label, label, circle(0, 0, outer), circle(0, 0, bore))
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(0.3));
    }

    /** A washer's drawing with the measure "bore". */
    public static Shape gauged(Shape washer, double min, double max) {
        return washer.withTeaching(washer.teaching()
                .withMeasures(List.of(new Measure(
                        "bore",
                        Measure.Kind.DIAMETER,
                        List.of(washer.holes().get(0).point(0)),
                        min,
                        max))));
    }

    /** A plate with no symmetry, whose second hole, at (30, 8), has this radius. */
    public static Shape plate(String label, double radius) {
        return Shape.of(
                        label,
                        label,
                        Ring.of(0, 0, 40, 0, 40, 16, 16, 16, 16, 28, 0, 28),
                        circle(8, 20, 3),
                        circle(30, 8, radius))
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(0.3));
    }

    /** A drawing as a fine gauge sees it, at any angle: every point is off by about 0.01 mm. */
    public static Shape seen(Shape drawing, String id, SplittableRandom random) {
        return drawing.withTeaching(Teaching.NONE)
                .mapped(at -> new Point(at.x() + 0.01 * random.nextGaussian(), at.y() + 0.01 * random.nextGaussian()))
                .moved(Similarity.of(1, random.nextDouble(360), 100, 100, false))
                .withId(id)
                .withLabel(null);
    }

    /** A camera that looks straight down, with no distortion. */
    public static Camera camera(double mmPerPixel) {
        return new Camera(new Calibration(
                null,
                Lens.PINHOLE,
                new Homography(mmPerPixel, 0, 0, 0, mmPerPixel, 0, 0, 0, 1),
                true,
                Ring.of(),
                PhotoSettings.AUTOMATIC));
    }

    private static Ring circle(double x, double y, double radius) {
        return Ring.of(IntStream.range(0, POINTS)
                .mapToDouble(i -> 2 * Math.PI * i / POINTS)
                .flatMap(angle -> DoubleStream.of(x + radius * Math.cos(angle), y + radius * Math.sin(angle)))
                .toArray());
    }
}
