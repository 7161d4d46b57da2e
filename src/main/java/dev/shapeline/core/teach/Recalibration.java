package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.support.Numbers;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a camera's new calibration does to the sizes of parts. Entries keep theirs, so every limit moves against the parts. */
final class Recalibration {
    /** Two calibrations of a camera that has not moved agree to this share. */
    private static final double SAME = 0.001;

    private Recalibration() {}

    /** A sentence, unless a calibration is missing or unusable, or sizes stay. */
    static Optional<String> of(String camera, @Nullable String was, @Nullable String is) {
        if (was == null || is == null) {
            return Optional.empty();
        }
        try {
            return of(camera, Camera.parse(was).calibration(), Camera.parse(is).calibration());
        } catch (IllegalArgumentException unusable) {
            return Optional.empty();
        }
    }

    private static Optional<String> of(String camera, Calibration was, Calibration is) {
        ImageSize size = is.imageSize();
        if (was.inMm() != is.inMm() || (size != null && was.imageSize() != null && !size.equals(was.imageSize()))) {
            return Optional.empty();
        }
        double growth = places(is)
                .flatMap(at -> Stream.of(new Point(at.x() + 1, at.y()), new Point(at.x(), at.y() + 1))
                        .map(next -> is.locate(at).distance(is.locate(next))
                                        / was.locate(at).distance(was.locate(next))
                                - 1))
                .max(Comparator.comparingDouble(Math::abs))
                .orElseThrow();
        return Math.abs(growth) <= SAME
                ? Optional.empty()
                : Optional.of(
                        "the camera " + camera + " will measure the same image up to "
                                + Numbers.brief(100 * Math.abs(growth), 2)
                                + (growth > 0 ? "% larger" : "% smaller")
                                + ", while entries keep their sizes and limits. That is right if it has moved. If the old calibration was wrong, teach again what was taught from its photos");
    }

    /** The middle of the view, and half way from there to its corners, where another tilt or lens shows. */
    private static Stream<Point> places(Calibration calibration) {
        ImageSize size = requireNonNullElse(calibration.imageSize(), new ImageSize(1, 1));
        Ring view = calibration.covers().size() > 0
                ? calibration.covers()
                : Ring.of(0, 0, size.width(), 0, size.width(), size.height(), 0, size.height());
        Point middle = view.centroid();
        return Stream.concat(
                Stream.of(middle),
                IntStream.range(0, view.size())
                        .mapToObj(i -> new Point((middle.x() + view.x(i)) / 2, (middle.y() + view.y(i)) / 2)));
    }
}
