package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.photo.PhotoReader;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calibrates from a round part: the pixels' aspect, and with its diameter their size. It tells nothing of tilt or lens. */
public final class DiscCalibration {
    /** An outline is round when it is within this share of its radius, rms, of an ellipse. A hexagon is at 0.043. */
    private static final double ROUND = 0.02;

    /** In pixels. On a smaller part, a tenth of a pixel is over 1% of the aspect. */
    private static final double SMALLEST_RADIUS = 10;

    /** Beyond this share, two parts differ in size or aspect, and a slanted stretch is more than noise. */
    private static final double DIFFERENT = 0.02;

    /** No sensor's pixels are longer than this, but an oval part is. */
    private static final double LONGEST_PIXEL = 2.2;

    private static final int SAMPLES = 360;

    private DiscCalibration() {}

    /**
     * The ellipse with an outline's centroid and second moments.
     *
     * @param across half its extent in x, were it not slanted
     * @param slant the stretch along a diagonal, as a share
     * @param errors the outline's distances from it, in pixels
     */
    private record Ellipse(double across, double down, double slant, List<Double> errors) {
        static Ellipse of(Ring ring, double inset) {
            Point centre = ring.centroid();
            double xx = 0;
            double xy = 0;
            double yy = 0;
            for (int i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
                double ax = ring.x(j) - centre.x();
                double ay = ring.y(j) - centre.y();
                double bx = ring.x(i) - centre.x();
                double by = ring.y(i) - centre.y();
                double weight = ax * by - bx * ay;
                xx += weight * (ax * ax + ax * bx + bx * bx);
                xy += weight * (ax * ay + bx * by + (ax * by + bx * ay) / 2);
                yy += weight * (ay * ay + ay * by + by * by);
            }
            double scale = 1 / (3 * ring.signedArea());
            List<Double> errors = new ArrayList<>();
            Ring samples = ring.resample(SAMPLES);
            for (int i = 0; i < SAMPLES; i++) {
                double x = samples.x(i) - centre.x();
                double y = samples.y(i) - centre.y();
                double radii = Math.sqrt((yy * x * x - 2 * xy * x * y + xx * y * y) / (xx * yy - xy * xy) / scale);
                errors.add(Math.hypot(x, y) * Math.abs(1 - 1 / radii));
            }
            return new Ellipse(
                    Math.sqrt(xx * scale) + inset,
                    Math.sqrt(yy * scale) + inset,
                    Math.abs(xy) / Math.sqrt(xx * yy),
                    errors);
        }

        double radius() {
            return Math.sqrt(across * down);
        }

        double aspect() {
            return down / across;
        }

        boolean round() {
            return radius() >= SMALLEST_RADIUS
                    && Calibrated.rms(errors) <= ROUND * radius()
                    && Math.abs(Math.log(aspect())) <= Math.log(LONGEST_PIXEL);
        }
    }

    /** Traces a photo, and keeps its orientation. {@code background} is a photo of the empty scene. */
    public static Calibrated of(
            InputFile photo,
            @Nullable Path background,
            PhotoSettings settings,
            @Nullable Double diameter,
            Consumer<String> warnings) {
        int orientation = Photo.reference(photo, settings, warnings).turn().orientation();
        PhotoReader reader = new PhotoReader(
                new ReadOptions(background, List.of(), settings.withOrientation(orientation), null, false, warnings));
        return of(photo, photo.parse(bytes -> reader.read(photo, bytes)), orientation, diameter);
    }

    /**
     * Uses the largest round part.
     *
     * @param shapes all that were traced in the photo
     * @param orientation the one in which that photo was read
     * @param diameter the round part's outer diameter, in mm
     */
    static Calibrated of(InputFile source, List<Shape> shapes, int orientation, @Nullable Double diameter) {
        List<Ellipse> round = shapes.stream()
                .flatMap(DiscCalibration::ellipse)
                .filter(Ellipse::round)
                .sorted(Comparator.comparingDouble(ellipse -> -ellipse.radius()))
                .toList();
        if (round.isEmpty()) {
            throw source.error("no round part was found: it must lie alone, wholly in view, and be at least "
                    + (int) (2 * SMALLEST_RADIUS) + " pixels across");
        }
        Ellipse disc = round.get(0);
        if (diameter != null
                && round.stream().anyMatch(other -> other.radius() < (1 - 2 * DIFFERENT) * disc.radius())) {
            throw source.error(
                    "there are round parts of different sizes, so it is not known which has that diameter: leave one, or choose it by a region of interest");
        }
        List<String> faults = new ArrayList<>();
        if (round.stream().anyMatch(other -> Math.abs(other.aspect() / disc.aspect() - 1) > DIFFERENT)) {
            faults.add(
                    source.name()
                            + ": the round parts differ in aspect: if all are round, the camera is tilted and needs a chessboard");
        }
        if (disc.slant() > DIFFERENT) {
            faults.add(source.name() + ": the part is stretched by " + Math.round(100 * disc.slant())
                    + "% along a diagonal: if it is round, the camera is tilted and needs a chessboard");
        }
        double height = diameter == null ? 1 : diameter / (2 * disc.down());
        Calibration calibration = new Calibration(
                shapes.get(0).frame(),
                Lens.PINHOLE,
                new Homography(height * disc.aspect(), 0, 0, 0, height, 0, 0, 0, 1),
                diameter != null,
                Ring.of(),
                PhotoSettings.AUTOMATIC.withOrientation(orientation));
        return new Calibrated(
                calibration,
                String.format(Locale.ROOT, "a round part of %.1f x %.1f pixels", 2 * disc.across(), 2 * disc.down()),
                disc.errors(),
                List.of(),
                faults,
                null);
    }

    /** Nothing for a part that is clipped. */
    private static Stream<Ellipse> ellipse(Shape shape) {
        try {
            Silhouette part = Silhouette.of(shape);
            return Stream.of(Ellipse.of(part.outline(), part.grid().inset()));
        } catch (UnusableShapeException e) {
            return Stream.empty();
        }
    }
}
