package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.render.svg.Svg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A calibration, and how well it fits.
 *
 * @param basis what it was made from, in a few words
 * @param errors by how many pixels it misses each point that it was fitted to; none for one that was imported
 * @param doubts a sentence for each view or point that was left out, and for anything else to look into
 * @param faults a sentence for each sign that it would measure parts wrongly
 * @param curve what a chessboard has shown of the camera's curve
 */
public record Calibrated(
        Calibration calibration,
        String basis,
        List<Double> errors,
        List<String> doubts,
        List<String> faults,
        @Nullable String curve) {
    /** Beyond this many pixels rms, something has moved, bent or been mistyped. */
    private static final double POOR = 1;

    Calibrated(Calibration calibration, String basis, List<Double> errors, List<String> doubts) {
        this(calibration, basis, errors, doubts, List.of(), null);
    }

    /** Of a bundle adjustment whose first view is the belt. */
    static Calibrated of(
            BundleAdjustment fit,
            List<View> views,
            @Nullable ImageSize size,
            @Nullable Calibration lens,
            String basis,
            List<String> doubts) {
        List<Double> errors = IntStream.range(0, views.size())
                .boxed()
                .flatMap(view -> Arrays.stream(fit.errors(view)).boxed())
                .toList();
        Calibration calibration = new Calibration(
                size,
                fit.lens(),
                scaled(fit.homography()),
                true,
                CoveredRegion.of(fit, views, size, lens == null ? null : lens.covers()),
                lens == null ? PhotoSettings.AUTOMATIC : lens.photo());
        List<String> faults = new ArrayList<>();
        if (rms(errors) > POOR) {
            faults.add("the fit is poor, at " + Svg.figure(rms(errors))
                    + " pixels rms: check that all points lie in one plane, and that nothing moved");
        }
        return new Calibrated(calibration, basis, errors, doubts, faults, null);
    }

    /** With what its photos have shown. */
    Calibrated seen(PhotoSettings photo, List<String> moreFaults, @Nullable String foundCurve) {
        return new Calibrated(
                calibration.withPhoto(photo),
                basis,
                errors,
                doubts,
                Stream.concat(faults.stream(), moreFaults.stream()).toList(),
                foundCurve);
    }

    /** With a last element of 1, as homographies are usually written. */
    private static Homography scaled(Homography homography) {
        double[] rows = homography.rows();
        return new Homography(
                Arrays.stream(rows).map(element -> element / rows[8]).toArray());
    }

    /** {@code given} are the photo settings that the user has stated. */
    public Camera camera(PhotoSettings given) {
        return new Camera(calibration.withPhoto(given.over(calibration.photo())));
    }

    public double rms() {
        return rms(errors);
    }

    static double rms(List<Double> errors) {
        return Math.sqrt(
                errors.stream().mapToDouble(error -> error * error).average().orElse(0));
    }
}
