package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.PhotoFiles;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.svg.Svg;
import dev.shapeline.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calibrates from a photo of a chessboard on the belt, and from others of it anywhere, which show more of the lens. */
public final class BoardCalibration {
    private static final int MOST_VIEWS = 100;

    /** A view is doubtful when its rms error is this many times the median view's, and above this many pixels. */
    private static final double DOUBTFUL = 3;

    private static final double NEVER_DOUBTFUL = 0.4;

    /** A curve is wrong when it leaves edges this share of their contrast from half way. Mistaking sRGB and linear leaves over 0.1. */
    private static final double WRONG_CURVE = 0.08;

    private BoardCalibration() {}

    /**
     * Leaves out further views in which the board is not found, or fits badly.
     *
     * @param others photos and folders of them
     * @param lens a calibration whose lens is kept
     * @param given the photo flags
     */
    public static Calibrated of(
            Chessboard board,
            Path plane,
            List<Path> others,
            @Nullable Calibration lens,
            PhotoSettings given,
            Consumer<String> warnings) {
        return of(board, new InputFile(plane, false, null), photos(plane, others), lens, given, warnings);
    }

    /** The same from photos that have been found. */
    public static Calibrated of(
            Chessboard board,
            InputFile belt,
            List<InputFile> files,
            @Nullable Calibration lens,
            PhotoSettings given,
            Consumer<String> warnings) {
        PhotoSettings before = lens == null ? given : given.over(lens.photo());
        Photo first = Photo.reference(belt, before, warnings);
        // The other photos are read as the first was, whichever way up the camera took itself to be.
        int orientation = first.turn().orientation();
        PhotoSettings settings = before.withOrientation(orientation);
        ImageSize size = first.frame();
        if (lens != null && lens.imageSize() != null) {
            requireSize(belt, size, lens.imageSize(), "the lens was calibrated at");
        }
        View onBelt = board.find(belt.name(), first);
        if (onBelt == null) {
            throw belt.error(board.missing(first));
        }
        List<View> views = new ArrayList<>(List.of(onBelt));
        List<String> doubts = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        BoardCurve curve = new BoardCurve();
        curve.add(board, onBelt, first);
        try (Progress progress = new Progress("Finding boards", files.size())) {
            for (InputFile file : files) {
                Photo photo = Photo.read(file, settings, warnings);
                progress.step();
                if (photo.turn().orientation() != orientation) {
                    doubts.add(file.name() + ": left out, as its Exif orientation mirrors it against " + belt.name());
                    continue;
                }
                requireSize(file, photo.frame(), size, belt.name() + " is");
                View view = board.find(file.name(), photo);
                if (view == null) {
                    doubts.add(file.name() + ": left out, as " + board.missing(photo));
                } else {
                    views.add(view);
                    curve.add(board, view, photo);
                }
            }
        }
        LensModel model = LensModel.of(size, onBelt.pixels(), lens == null ? null : lens.lens());
        BundleAdjustment fit = new BundleAdjustment(model, views);
        for (int worst = doubtful(fit, views.size()); worst >= 0; worst = doubtful(fit, views.size())) {
            String fault = views.get(worst).name() + ": the board fits " + Svg.figure(rms(fit, worst))
                    + " pixels rms, far worse than in other views";
            if (worst == 0) {
                faults.add(fault + ": is it flat on the belt?");
                break;
            }
            doubts.add(fault + ", and is left out: was it bent or moving?");
            views.remove(worst);
            fit = new BundleAdjustment(model, views);
        }
        BoardCurve.Finding found = curve.find();
        settings = found.gamma() == null ? settings : settings.withFoundGamma(found.gamma());
        Gamma used = first.encoding().gamma(settings);
        if (found.gamma() != null && Math.abs(curve.bias(used)) > WRONG_CURVE) {
            (settings.gamma() == null ? faults : doubts)
                    .add((settings.gamma() == null ? belt.name() + " states" : "you give") + " the gamma " + used
                            + ", but the board shows " + found.gamma()
                            + ", and the wrong one moves every edge: give --gamma "
                            + found.gamma());
        }
        return Calibrated.of(
                        fit,
                        views,
                        size,
                        lens,
                        views.size() + (views.size() == 1 ? " view" : " views") + " of a " + board.across() + "x"
                                + board.down() + " chessboard",
                        doubts)
                .seen(
                        settings,
                        faults,
                        found.text() + (used.equals(found.gamma()) ? "" : ". Photos like these are read with " + used));
    }

    /** The worst view if it is doubtful, else -1. */
    private static int doubtful(BundleAdjustment fit, int views) {
        double[] errors =
                IntStream.range(0, views).mapToDouble(view -> rms(fit, view)).toArray();
        double median = Arrays.stream(errors).sorted().toArray()[(views - 1) / 2];
        return IntStream.range(0, views)
                .boxed()
                .filter(view -> errors[view] > Math.max(NEVER_DOUBTFUL, DOUBTFUL * median))
                .max(Comparator.comparingDouble(view -> errors[view]))
                .orElse(-1);
    }

    private static double rms(BundleAdjustment fit, int view) {
        return Calibrated.rms(Arrays.stream(fit.errors(view)).boxed().toList());
    }

    private static void requireSize(InputFile file, ImageSize found, ImageSize wanted, String other) {
        if (!found.equals(wanted)) {
            throw file.error(String.format(
                    Locale.ROOT,
                    "a photo of another size: it is %.0f x %.0f pixels, but %s %.0f x %.0f",
                    found.width(),
                    found.height(),
                    other,
                    wanted.width(),
                    wanted.height()));
        }
    }

    /** Each once, and without the photo of the belt, which a folder may hold too. */
    private static List<InputFile> photos(Path plane, List<Path> paths) {
        Set<Path> seen = new HashSet<>(Set.of(plane.toAbsolutePath().normalize()));
        List<InputFile> files = PhotoFiles.find(paths).stream()
                .filter(file -> seen.add(file.path().toAbsolutePath().normalize()))
                .toList();
        if (files.size() > MOST_VIEWS) {
            throw new IllegalArgumentException(
                    "there are " + files.size() + " photos, and up to " + MOST_VIEWS + " are used: a dozen are enough");
        }
        return files;
    }
}
