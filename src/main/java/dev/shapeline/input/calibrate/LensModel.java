package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.ImageSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lenses that a fit may choose from, by six numbers: the centre's shift, the logarithm of the pixels' aspect, and three
 * radial terms. Lengths are in half diagonals of the image. Each number has a usual spread, which holds it where the points say
 * little, and makes the fit unsure of the regions that they miss. A shifted centre does the work of the tangential terms.
 *
 * @param centreSpread how far the lens's axis may be from {@code centre}
 * @param known a lens that is taken as it is
 */
record LensModel(
        Point centre,
        double radius,
        double centreSpread,
        @Nullable Lens known) {
    static final int TERMS = 6;

    /** Sensors are mounted to within a few percent. Without an image, the middle of the points is a rough guess. */
    private static final double CENTRE_OF_IMAGE = 0.05;

    private static final double CENTRE_OF_POINTS = 0.2;

    /** The aspect's, and those of k1 to k3. A wide-angle lens has a k1 of about -0.3, and an ordinary one -0.05. */
    private static final double[] SPREADS = {0.1, 0.2, 0.08, 0.02};

    static LensModel of(@Nullable ImageSize size, List<Point> pixels, @Nullable Lens known) {
        return size == null
                ? new LensModel(View.mean(pixels), View.radius(pixels), CENTRE_OF_POINTS, known)
                : new LensModel(
                        new Point((size.width() - 1) / 2, (size.height() - 1) / 2),
                        Math.hypot(size.width(), size.height()) / 2,
                        CENTRE_OF_IMAGE,
                        known);
    }

    double spread(int term) {
        return term < 2 ? centreSpread : SPREADS[term - 2];
    }

    Lens lens(double[] terms) {
        return known != null
                ? known
                : new Lens(
                        radius,
                        radius * Math.exp(Math.max(-1, Math.min(1, terms[2]))),
                        centre.x() + radius * terms[0],
                        centre.y() + radius * terms[1],
                        terms[3],
                        terms[4],
                        0,
                        0,
                        terms[5]);
    }

    /** From half diagonals about the centre, to pixels. */
    Homography toPixels() {
        return new Homography(radius, 0, centre.x(), 0, radius, centre.y(), 0, 0, 1);
    }
}
