package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.Orientation;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.Jts;
import dev.shapeline.render.svg.Svg;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** What a calibration has found, in lines for people. */
public final class CalibrationReport {
    private CalibrationReport() {}

    public static List<String> lines(Calibrated result, Camera camera) {
        Calibration calibration = camera.calibration();
        Ring covers = calibration.covers();
        ImageSize size = calibration.imageSize();
        Point middle =
                covers.size() > 0 || size == null ? covers.centroid() : new Point(size.width() / 2, size.height() / 2);
        Point at = calibration.locate(middle);
        double across = at.distance(calibration.locate(new Point(middle.x() + 1, middle.y())));
        double down = at.distance(calibration.locate(new Point(middle.x(), middle.y() + 1)));
        List<String> lines = new ArrayList<>(List.of("From      " + result.basis()));
        if (!result.errors().isEmpty()) {
            lines.add("Residual  " + Svg.figure(result.rms()) + " px rms"
                    + (calibration.inMm() ? " (" + Svg.figure(result.rms() * Math.sqrt(across * down)) + " mm)" : "")
                    + ", " + Svg.figure(Collections.max(result.errors())) + " px at most");
        }
        lines.add("Pixel     "
                + (calibration.inMm()
                        ? Svg.figure(across) + " x " + Svg.figure(down) + " mm in the middle"
                        : String.format(Locale.ROOT, "%.3f times as wide as high; no scale", across / down)));
        if (!calibration.lens().equals(Lens.PINHOLE)) {
            double bend = IntStream.range(0, covers.size())
                    .mapToObj(covers::point)
                    .mapToDouble(pixel -> pixel.distance(calibration.lens().undistort(pixel)))
                    .max()
                    .orElse(0);
            lines.add("Lens      moves a point by up to " + Svg.figure(Math.rint(10 * bend) / 10) + " px");
        }
        if (calibration.inMm()) {
            lines.add("Axes      "
                    + (camera.mirrored()
                            ? "of the other hand than the image's; parts keep the hand that the camera sees"
                            : "of the same hand as the image's"));
        }
        PhotoSettings photo = calibration.photo();
        if (result.curve() != null) {
            lines.add("Gamma     " + result.curve());
        }
        Integer orientation = photo.knownOrientation();
        if (orientation != null && orientation != Orientation.AS_STORED) {
            lines.add("Photos    are all read in Exif orientation " + orientation);
        }
        lines.add("Covers    " + covered(covers, size));
        return lines;
    }

    private static String covered(Ring covers, @Nullable ImageSize size) {
        if (covers.size() == 0) {
            return "the whole image";
        }
        Envelope box = Jts.box(covers);
        String span = String.format(
                Locale.ROOT,
                "columns %.0f to %.0f, rows %.0f to %.0f",
                box.getMinX(),
                box.getMaxX(),
                box.getMinY(),
                box.getMaxY());
        return size == null
                ? "a polygon within " + span
                : (int) (100 * Math.abs(covers.signedArea()) / ((size.width() - 1) * (size.height() - 1)))
                        + "% of the image, within " + span;
    }
}
