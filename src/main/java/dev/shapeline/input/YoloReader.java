package dev.shapeline.input;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.photo.Pixels;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.table.Decimals;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads YOLO's segmentation labels: on each line a class, then x and y as shares of the image's width and height, and
 * perhaps a confidence. Without the image's size, every part would be stretched by its aspect.
 */
final class YoloReader {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    /** A class, then a box's centre and size, and perhaps a confidence. */
    private static final int LONGEST_BOX = 6;

    /** Tools let a polygon run a little past the image. */
    private static final double OVERSHOOT = 0.1;

    /** Six decimals of a share would put a point on the last pixel just inside it, and a clipped part would pass. */
    private static final double STEPS_PER_PIXEL = 100;

    private final ReadOptions options;
    private final YoloFolders folders;

    YoloReader(ReadOptions options) {
        this.options = options;
        this.folders = new YoloFolders(options);
    }

    /** By its first line. No table without a header has so many columns. */
    static boolean recognises(InputFile source, byte[] file) throws IOException {
        if (!source.extension().equals("txt")) {
            return false;
        }
        Lines lines = new Lines(source, new ByteArrayInputStream(file));
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (!line.isBlank()) {
                String[] words = SPACE.split(line.strip(), -1);
                return words.length >= LONGEST_BOX - 1 && fault(words) == null;
            }
        }
        return false;
    }

    List<Shape> read(InputFile source, byte[] file) throws IOException {
        List<Shape> shares = new ArrayList<>();
        int boxes = 0;
        Lines lines = new Lines(source, new ByteArrayInputStream(file));
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.isBlank()) {
                continue;
            }
            String[] words = SPACE.split(line.strip(), -1);
            String fault = words.length < LONGEST_BOX - 1 ? "expected a class and at least three points" : fault(words);
            if (fault != null) {
                throw source.error(lines.number(), fault);
            }
            if (words.length <= LONGEST_BOX) {
                boxes++;
            } else {
                double[] xy = Arrays.stream(words, 1, 1 + (words.length - 1) / 2 * 2)
                        .mapToDouble(Double::parseDouble)
                        .toArray();
                int kind = (int) Double.parseDouble(words[0]);
                shares.add(Shape.of("", folders.className(source, lines.number(), kind), Ring.of(xy)));
            }
        }
        if (shares.isEmpty()) {
            throw source.foreign("the YOLO labels are boxes, which are not outlines");
        }
        if (boxes > 0) {
            options.warnings().accept(source.name() + ": skipped " + boxes + " label(s) that are bare boxes");
        }
        ImageSize size = size(source);
        return IntStream.range(0, shares.size())
                .mapToObj(i -> Shape.of(
                                source.id(i, shares.size()),
                                shares.get(i).label(),
                                inPixels(shares.get(i).outline(), size))
                        .withFrame(size))
                .toList();
    }

    private static @Nullable String fault(String[] words) {
        if (!words[0].matches("\\d{1,6}(\\.0*)?")) {
            return InputFile.quote(words[0]) + " is not the number of a class";
        }
        return Arrays.stream(words)
                .skip(1)
                .filter(word -> !Decimals.isPlain(word) || Math.abs(Double.parseDouble(word) - 0.5) > 0.5 + OVERSHOOT)
                .findFirst()
                .map(word -> InputFile.quote(word) + " is not a share of the image from 0 to 1")
                .orElse(null);
    }

    private ImageSize size(InputFile source) {
        Path path = YoloFolders.image(source);
        if (path != null) {
            InputFile image = new InputFile(path, false, null);
            return image.parse(file -> Pixels.size(image, file));
        }
        if (options.imageSize() == null) {
            throw source.error(
                    "YOLO labels need the size of their image, which is neither beside them nor in images/: give --image-size WxH");
        }
        return options.imageSize();
    }

    private static Ring inPixels(Ring shares, ImageSize size) {
        double[] xy = shares.toArray();
        Arrays.setAll(
                xy,
                i -> Math.rint(xy[i] * (i % 2 == 0 ? size.width() : size.height()) * STEPS_PER_PIXEL)
                        / STEPS_PER_PIXEL);
        return Ring.of(xy);
    }
}
