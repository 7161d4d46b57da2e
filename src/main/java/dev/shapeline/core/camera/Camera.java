package dev.shapeline.core.camera;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.UnusableShapeException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Moves shapes from a camera's pixels onto the <em>corrected plane</em>: the belt as a perfect camera would show it from
 * straight above. That plane lies as the image does, whichever way the calibration's own axes run, so a part keeps its hand.
 * Immutable, and equal to any camera with the same {@link #json}.
 */
public final class Camera {
    /** A lens bends an edge of this many pixels by less than 0.02 of one, even at 25% distortion on a VGA sensor. */
    private static final double STRAIGHT = 8;

    /** Bounds the work for an outline of a great many long edges. */
    private static final int MOST_ADDED_POINTS = 4_000;

    private final Calibration calibration;
    private final String json;
    private final Coverage coverage;
    private final Homography idealToPlane;
    private final Homography planeToIdeal;
    private final Homography planeToWorld;
    private final boolean mirrored;

    /** The greatest column and row of the covered region at half its size. */
    private final Point innerCorner;

    /** Throws {@link IllegalArgumentException} when the calibration folds or flattens the region that it covers. */
    public Camera(Calibration calibration) {
        this.calibration = calibration;
        this.json = CameraFormat.write(calibration);
        this.coverage = new Coverage(calibration.covers());
        ImageSize size = calibration.imageSize();
        Ring region = calibration.covers().size() > 0
                ? calibration.covers()
                : size == null
                        ? Ring.of(0, 0, 1, 0, 1, 1, 0, 1)
                        : Ring.of(0, 0, size.width(), 0, size.width(), size.height(), 0, size.height());
        Point middle = region.centroid();
        this.innerCorner = new Point(
                (middle.x()
                                + IntStream.range(0, region.size())
                                        .mapToDouble(region::x)
                                        .max()
                                        .orElseThrow())
                        / 2,
                (middle.y()
                                + IntStream.range(0, region.size())
                                        .mapToDouble(region::y)
                                        .max()
                                        .orElseThrow())
                        / 2);
        Slopes slopes = slopes(middle);
        for (int i = 0; i < region.size(); i++) {
            if (!(slopes(region.point(i)).area() * slopes.area() > 0)) {
                throw new IllegalArgumentException(
                        "the calibration folds the image over near pixel " + text(region.point(i)));
            }
        }
        this.mirrored = slopes.area() < 0;
        Homography worldToPlane = upright(middle, slopes);
        this.idealToPlane = calibration.homography().then(worldToPlane);
        this.planeToIdeal = idealToPlane.inverse();
        this.planeToWorld = worldToPlane.inverse();
    }

    /** Throws {@link IllegalArgumentException}, naming the cause, for anything but a usable camera file. */
    public static Camera parse(String json) {
        return new Camera(CameraFormat.read(json));
    }

    public String json() {
        return json;
    }

    public Calibration calibration() {
        return calibration;
    }

    /** Whether the calibration's axes have the other hand than the image's, as with a robot whose y runs up. */
    public boolean mirrored() {
        return mirrored;
    }

    /**
     * The shape on the corrected plane, with no frame, and in mm if the camera has a scale. It is checked and its pixel grid is
     * found first, as neither the frame nor the staircase survives the correction.
     *
     * @throws UnusableShapeException for a shape that is unusable as it came
     * @throws CameraException for a frame of another size or orientation, and for a part outside the covered region
     */
    public Shape correct(Shape pixels) {
        requireSameSensor(pixels);
        ImageSize size = calibration.imageSize();
        ImageSize frame = pixels.frame();
        Silhouette seen = Silhouette.rough(frame == null ? pixels.withFrame(size) : pixels);
        Point stray = coverage.uncovered(seen.outline());
        if (stray != null) {
            throw new CameraException("the part reaches pixel " + text(stray)
                    + ", outside the region that the camera's calibration covers");
        }

        Ring outline = toPlane(seen.outline());
        double scale = Math.sqrt(Math.abs(outline.signedArea() / seen.outline().signedArea()));
        return pixels.withRings(
                        outline, seen.holes().stream().map(this::toPlane).toList())
                .withTeaching(pixels.teaching()
                        .mapped(this::toPlane)
                        .withPixelsOf(calibration.inMm() ? null : pixels.camera()))
                .withGrid(
                        pixels.grid() == null && seen.grid().step() == 0
                                ? null
                                : seen.grid().scaled(scale))
                .withFrame(null)
                .withMmPerUnit(calibration.inMm() ? Double.valueOf(1) : pixels.mmPerUnit());
    }

    private void requireSameSensor(Shape pixels) {
        Integer turned = pixels.capture().orientation();
        int own = Objects.requireNonNull(calibration.photo().orientation());
        if (turned != null && turned != own) {
            throw new CameraException(Orientation.conflict(turned, own));
        }
        ImageSize size = calibration.imageSize();
        ImageSize frame = pixels.frame();
        if (frame != null && (size == null ? !holdsCovered(frame) : !size.equals(frame))) {
            throw new CameraException(String.format(
                    Locale.ROOT,
                    "the image is %.0f x %.0f pixels, but the camera was calibrated at %s",
                    frame.width(),
                    frame.height(),
                    size == null
                            ? "a larger size"
                            : String.format(Locale.ROOT, "%.0f x %.0f", size.width(), size.height())));
        }
    }

    /** The covered region reaches up to half as far again as the points that were seen, so its inner half was in the image. */
    private boolean holdsCovered(ImageSize frame) {
        return innerCorner.x() <= frame.width() && innerCorner.y() <= frame.height();
    }

    public Point toPlane(Point pixel) {
        return idealToPlane.apply(calibration.lens().undistort(pixel));
    }

    public Point toPixels(Point plane) {
        return calibration.lens().distort(planeToIdeal.apply(plane));
    }

    /** A place and a direction on the corrected plane, in the calibration's own coordinates. */
    public World world(Point onPlane, double directionDeg) {
        double direction = Math.toRadians(directionDeg);
        Point at = planeToWorld.apply(onPlane);
        Point ahead =
                planeToWorld.apply(new Point(onPlane.x() + Math.cos(direction), onPlane.y() + Math.sin(direction)));
        return new World(
                at.x(), at.y(), (Math.toDegrees(Math.atan2(ahead.y() - at.y(), ahead.x() - at.x())) + 360) % 360);
    }

    /** Long edges are divided, since they do not stay straight. */
    private Ring toPlane(Ring ring) {
        double longest = Math.max(STRAIGHT, ring.perimeter() / MOST_ADDED_POINTS);
        double[] xy = new double[2 * ring.size() + 64];
        int end = 0;
        for (int i = 0; i < ring.size(); i++) {
            int next = i + 1 == ring.size() ? 0 : i + 1;
            double dx = ring.x(next) - ring.x(i);
            double dy = ring.y(next) - ring.y(i);
            double squared = dx * dx + dy * dy;
            int pieces = squared > longest * longest ? (int) Math.ceil(Math.sqrt(squared) / longest) : 1;
            if (end + 2 * pieces > xy.length) {
                xy = Arrays.copyOf(xy, 2 * (end + pieces));
            }
            xy[end++] = ring.x(i);
            xy[end++] = ring.y(i);
            for (int piece = 1; piece < pieces; piece++) {
                xy[end++] = ring.x(i) + dx * piece / pieces;
                xy[end++] = ring.y(i) + dy * piece / pieces;
            }
        }
        xy = Arrays.copyOf(xy, end);
        calibration.lens().undistort(xy);
        idealToPlane.apply(xy);
        return Ring.of(xy);
    }

    /** What a step of one pixel to the right, and one down, is in the calibration's coordinates. */
    private record Slopes(double rightX, double rightY, double downX, double downY) {
        double area() {
            return rightX * downY - rightY * downX;
        }
    }

    private Slopes slopes(Point pixel) {
        Point at = calibration.locate(pixel);
        Point right = calibration.locate(new Point(pixel.x() + 1, pixel.y()));
        Point down = calibration.locate(new Point(pixel.x(), pixel.y() + 1));
        return new Slopes(right.x() - at.x(), right.y() - at.y(), down.x() - at.x(), down.y() - at.y());
    }

    /** The rigid move that lays the calibration's coordinates like the image, with the origin near its top left corner. */
    private Homography upright(Point middle, Slopes slopes) {
        double length = Math.hypot(slopes.rightX(), slopes.rightY());
        double cos = slopes.rightX() / length;
        double sin = slopes.rightY() / length;
        double hand = mirrored ? -1 : 1;
        Point at = calibration.locate(middle);
        double x = at.x() - slopes.rightX() * middle.x() - slopes.downX() * middle.y();
        double y = at.y() - slopes.rightY() * middle.x() - slopes.downY() * middle.y();
        return new Homography(1, 0, -x, 0, 1, -y, 0, 0, 1)
                .then(new Homography(cos, sin, 0, -hand * sin, hand * cos, 0, 0, 0, 1));
    }

    private static String text(Point pixel) {
        return "(" + Math.round(pixel.x()) + ", " + Math.round(pixel.y()) + ")";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Camera camera && json.equals(camera.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return json;
    }
}
