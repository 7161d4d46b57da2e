package dev.shapeline.core.camera;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one camera: the content of a camera file.
 *
 * @param imageSize null when the calibration saw no image
 * @param homography from ideal pixels to the calibration's own coordinates
 * @param inMm whether those are mm; otherwise the camera has no scale
 * @param covers the pixels that can be trusted, as a convex polygon; with no vertices, all
 */
public record Calibration(
        @Nullable ImageSize imageSize,
        Lens lens,
        Homography homography,
        boolean inMm,
        Ring covers,
        PhotoSettings photo) {
    public Calibration {
        photo = photo.orientation() == null ? photo.withOrientation(Orientation.UNKNOWN) : photo;
    }

    public Calibration withPhoto(PhotoSettings value) {
        return new Calibration(imageSize, lens, homography, inMm, covers, value);
    }

    /** A pixel in the calibration's own coordinates. */
    public Point locate(Point pixel) {
        return homography.apply(lens.undistort(pixel));
    }
}
