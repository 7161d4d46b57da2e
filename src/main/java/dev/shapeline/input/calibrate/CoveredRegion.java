package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.ConvexHull;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.util.AffineTransformation;

/** The pixels that a fit can be trusted for: those among the belt's points, and those beyond where its expected error is small. */
final class CoveredRegion {
    /** So that a part at the outermost point is still covered. */
    private static final double ALWAYS = 1.1;

    /** A lens need not follow the model where nothing was seen, so the region never passes this multiple of what was. */
    private static final double AT_MOST = 1.5;

    /** In pixels, unless the points themselves are noisier. */
    private static final double EXPECTED_ERROR = 1;

    private static final int RAYS = 48;
    private static final int STEPS = 200;
    private static final GeometryFactory GEOMETRY = new GeometryFactory();

    private CoveredRegion() {}

    /** {@code lensCovers}: where a lens that was given is known; null for one that was fitted to the views. */
    static Ring of(BundleAdjustment fit, List<View> views, @Nullable ImageSize size, @Nullable Ring lensCovers) {
        List<Point> belt = views.get(0).pixels();
        Geometry seen =
                hull(views.stream().flatMap(view -> view.pixels().stream()).toList());
        Geometry certain = enlarged(hull(belt), ALWAYS);
        Geometry allowed = lensCovers == null || lensCovers.size() == 0
                ? enlarged(seen, AT_MOST)
                : hull(IntStream.range(0, lensCovers.size())
                                .mapToObj(lensCovers::point)
                                .toList())
                        .union(certain);
        Homography toBelt = fit.homography();
        double limit = Math.max(EXPECTED_ERROR, 2 * fit.noise());
        Predicate<Point> trusted = pixel -> {
            Point place = toBelt.apply(fit.lens().undistort(pixel));
            Geometry point = GEOMETRY.createPoint(new Coordinate(pixel.x(), pixel.y()));
            return Double.isFinite(place.x())
                    && allowed.covers(point)
                    && (certain.covers(point) || fit.uncertainty(place) <= limit);
        };
        List<Point> ends = new ArrayList<>(belt);
        Envelope box = allowed.getEnvelopeInternal();
        ends.addAll(reach(View.mean(belt), Math.hypot(box.getWidth(), box.getHeight()), trusted));
        return within(size, ends);
    }

    /** As much of an image as a lens's model has an answer for. */
    static Ring of(Lens lens, ImageSize size) {
        Point middle = new Point(size.width() / 2, size.height() / 2);
        return within(
                size,
                reach(
                        middle,
                        AT_MOST * Math.hypot(middle.x(), middle.y()),
                        pixel -> Double.isFinite(lens.undistort(pixel).x())));
    }

    /** How far each of some rays from a pixel stays trusted. The last step is taken back, to stay clear of a fold. */
    private static List<Point> reach(Point from, double length, Predicate<Point> trusted) {
        return IntStream.range(0, RAYS)
                .mapToObj(ray -> {
                    double angle = 2 * Math.PI * ray / RAYS;
                    IntFunction<Point> along = step -> new Point(
                            from.x() + Math.cos(angle) * length * step / STEPS,
                            from.y() + Math.sin(angle) * length * step / STEPS);
                    int steps = (int) IntStream.rangeClosed(1, STEPS)
                            .takeWhile(step -> trusted.test(along.apply(step)))
                            .count();
                    return along.apply(Math.max(0, steps - 1));
                })
                .toList();
    }

    /** The points' hull inside the image, with its vertices on whole pixels. */
    private static Ring within(@Nullable ImageSize size, List<Point> points) {
        Geometry region = hull(points);
        if (size != null) {
            region = region.intersection(GEOMETRY.toGeometry(new Envelope(0, size.width() - 1, 0, size.height() - 1)));
        }
        return Ring.of(Arrays.stream(hull(Arrays.stream(region.getCoordinates())
                                .map(at -> new Point(Math.rint(at.x), Math.rint(at.y)))
                                .toList())
                        .getCoordinates())
                .skip(1)
                .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                .toArray());
    }

    static Geometry hull(List<Point> points) {
        return new ConvexHull(
                        points.stream()
                                .map(point -> new Coordinate(point.x(), point.y()))
                                .toArray(Coordinate[]::new),
                        GEOMETRY)
                .getConvexHull();
    }

    private static Geometry enlarged(Geometry region, double factor) {
        Coordinate centre = region.getCentroid().getCoordinate();
        return AffineTransformation.scaleInstance(factor, factor, centre.x, centre.y)
                .transform(region);
    }
}
