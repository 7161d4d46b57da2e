package dev.shapeline.input.calibrate;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a lens that was calibrated before: from a camera file, or from OpenCV's camera matrix and distortion coefficients,
 * as its FileStorage, ROS, Kalibr and PhotonVision write them in YAML, XML or JSON, or as scripts dump them under the usual names.
 */
public final class LensFile {
    /** PhotonVision keeps the photos of the board in the file. */
    private static final int LARGEST = 64 << 20;

    private static final String MATRIX = "cam(?:era)?_?matrix|(?:camera_?)?intrinsics?(?:_?matrix)?|mtx|k";
    private static final String DISTORTION = "dist(?:ortion)?(?:_?coeff?(?:icient)?s?)?|d";
    private static final String OF_IMAGE = "(?:(?:image|img|im|frame|cam|camera|calib|calibration)_?)?";

    /** A width and height under this are a chessboard's, or those of a region that is not set. */
    private static final int SMALLEST_SIDE = 64;

    /** The lengths of OpenCV's lists of coefficients. */
    private static final Set<Integer> COUNTS = Set.of(4, 5, 8, 12, 14);

    private static final Pattern FISHEYE = Pattern.compile(
            "(?i)equidistant|fisheye_model\\W{1,4}(?:1|true)|model\\W{1,6}(?:opencv_)?fisheye|kannala|lensmodel_(?!opencv)");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");

    /** A matrix of FileStorage has its sizes and type before its data. */
    private static final Pattern BEFORE_DATA = Pattern.compile("[^\\[]{0,300}?\\bdata\\b");

    /** Numbers and punctuation, up to the next name. */
    private static final Pattern NUMBERS = Pattern.compile("(?:[^\\p{L}#]|(?<=[\\d.])[eE]|(?<=\\d)x(?=\\d))*+");

    private LensFile() {}

    /** The lens alone, with no scale. {@code size}, if it is given, must agree with the file's. */
    public static Calibrated read(InputFile source, @Nullable ImageSize size) {
        String text = source.parse(file -> {
            if (file.length > LARGEST) {
                throw source.error("the file is larger than " + (LARGEST >> 20) + " MB");
            }
            return IOUtils.toString(Lines.decode(new ByteArrayInputStream(file)));
        });
        try {
            Calibration read =
                    text.contains("\"shapelineCamera\"") ? Camera.parse(text).calibration() : openCv(text, size);
            if (size != null && read.imageSize() != null && !size.equals(read.imageSize())) {
                throw new IllegalArgumentException("the lens was calibrated for photos of another size, "
                        + (int) read.imageSize().width() + " x "
                        + (int) read.imageSize().height());
            }
            double[] matrix = read.lens().matrix();
            Homography square = new Homography(matrix[1] / matrix[0], 0, 0, 0, 1, 0, 0, 0, 1);
            return new Calibrated(
                    new Calibration(
                            read.imageSize() == null ? size : read.imageSize(),
                            read.lens(),
                            square,
                            false,
                            read.covers(),
                            read.photo()),
                    "the lens in " + source.name(),
                    List.of(),
                    List.of(
                            source.name()
                                    + ": a lens alone gives neither the tilt nor the scale: add a chessboard on the belt, or points"));
        } catch (IllegalArgumentException e) {
            throw source.error(String.valueOf(e.getMessage()));
        }
    }

    private static Calibration openCv(String text, @Nullable ImageSize given) {
        if (FISHEYE.matcher(text).find()) {
            throw new IllegalArgumentException("only OpenCV's ordinary lens model is supported, and no fisheye model");
        }
        double[] found = numbers(text, MATRIX);
        // Kalibr lists fx, fy, cx and cy.
        double[] k = found.length == 4 ? new double[] {found[0], 0, found[2], 0, found[1], found[3], 0, 0, 1} : found;
        double[] distortion = numbers(text, DISTORTION);
        if (k.length != 9 || !COUNTS.contains(distortion.length)) {
            throw new IllegalArgumentException(
                    "expected one camera_matrix of 9 numbers, and distortion_coefficients of 4, 5 or 8, in YAML, XML or JSON");
        }
        if (k[1] != 0 || k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1) {
            throw new IllegalArgumentException(
                    "the camera matrix must be [fx 0 cx; 0 fy cy; 0 0 1]: it is transposed, or has a skew");
        }
        Lens lens = new Lens(k[0], k[4], k[2], k[5], distortion);
        ImageSize size = statedSize(text, k[2], k[5]).orElse(given);
        // Without a size, the lens's centre is about the image's.
        ImageSize extent = size == null ? new ImageSize(Math.rint(2.2 * k[2]), Math.rint(2.2 * k[5])) : size;
        if (!(k[2] > 0 && k[5] > 0 && k[2] < extent.width() && k[5] < extent.height())) {
            throw new IllegalArgumentException("the lens's centre lies outside the image");
        }
        return new Calibration(
                size,
                lens,
                new Homography(1, 0, 0, 0, 1, 0, 0, 0, 1),
                false,
                CoveredRegion.of(lens, extent),
                PhotoSettings.AUTOMATIC);
    }

    /**
     * Of the sizes in the file, the one whose middle is nearest to the lens's centre. That tells the photo's from the
     * board's, and NumPy's order, which has the height first, from OpenCV's.
     */
    private static Optional<ImageSize> statedSize(String text, double x, double y) {
        ToDoubleFunction<ImageSize> off = size -> Math.hypot(size.width() / 2 - x, size.height() / 2 - y);
        double[] widths = numbers(text, OF_IMAGE + "width");
        double[] heights = numbers(text, OF_IMAGE + "height");
        List<ImageSize> sizes = new ArrayList<>();
        for (int i = 0; i < widths.length && widths.length == heights.length; i++) {
            sizes.add(new ImageSize(widths[i], heights[i]));
        }
        for (String name : List.of("size", "resolution", "shape", "dim(?:ension)?s?")) {
            double[] sides = numbers(text, OF_IMAGE + name);
            if (sides.length == 2 || sides.length == 3) {
                ImageSize written = new ImageSize(sides[0], sides[1]);
                ImageSize turned = new ImageSize(sides[1], sides[0]);
                sizes.add(2 * off.applyAsDouble(turned) < off.applyAsDouble(written) ? turned : written);
            }
        }
        return sizes.stream()
                .filter(size -> Math.min(size.width(), size.height()) >= SMALLEST_SIDE)
                .min(Comparator.comparingDouble(off));
    }

    /** The numbers under every key of that name. A stereo pair's file has too many, and so is refused. */
    private static double[] numbers(String text, String name) {
        DoubleStream.Builder numbers = DoubleStream.builder();
        Matcher key = Pattern.compile(
                        "(?i)(?<![\\w/])(?:" + name + ")(?:[\"']?\\s{0,9}[:=]|(?: type_id=\"[\\w-]{1,20}\")?>)")
                .matcher(text);
        while (key.find()) {
            Matcher list = NUMBERS.matcher(text).region(key.end(), text.length());
            Matcher header = BEFORE_DATA.matcher(text).region(key.end(), text.length());
            if (list.lookingAt() && !NUMBER.matcher(list.group()).find() && header.lookingAt()) {
                list.region(header.end(), text.length());
            } else {
                list.region(key.end(), text.length());
            }
            if (list.lookingAt()) {
                NUMBER.matcher(list.group())
                        .results()
                        .forEach(number -> numbers.add(Double.parseDouble(number.group())));
            }
        }
        return numbers.build().toArray();
    }
}
