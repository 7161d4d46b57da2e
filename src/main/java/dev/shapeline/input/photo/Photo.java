package dev.shapeline.input.photo;

import boofcv.alg.misc.ImageStatistics;
import boofcv.concurrency.BoofConcurrency;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.Orientation;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputFile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/**
 * A decoded image, the way up that its camera was calibrated, or else that a viewer shows it.
 *
 * @param greys its brightness, from 0 to 1
 * @param colour 0xRRGGBB, which a float holds exactly; null for a grey image
 * @param turn how its pixels were turned
 */
public record Photo(Greys greys, @Nullable GrayF32 colour, Encoding encoding, Turn turn) {
    static {
        // Whole photos are spread over the threads that the user allows.
        BoofConcurrency.USE_CONCURRENT = false;
    }

    public static Photo read(InputFile source, PhotoSettings settings, Consumer<String> warnings) {
        return source.parse(file -> Pixels.decode(source, file, settings, count -> {}, warnings));
    }

    /** A frame of a video or a bare grey image, which says nothing of its curve or its orientation. */
    public static Photo ofFrame(
            Greys brightness, @Nullable GrayF32 colour, boolean sixteenBits, PhotoSettings settings) {
        Encoding encoding = new Encoding(sixteenBits ? Encoding.Levels.SIXTEEN_BITS : Encoding.Levels.LIGHT, null);
        return new Photo(brightness, colour, encoding, Turn.of(null, false, settings)).developed();
    }

    /** The photo whose orientation a calibration keeps, unless the settings have one, which it must then fit. */
    public static Photo reference(InputFile source, PhotoSettings settings, Consumer<String> warnings) {
        Photo photo = read(source, settings, warnings);
        Integer wanted = settings.knownOrientation();
        if (wanted != null && wanted != photo.turn.orientation()) {
            throw source.error(Orientation.conflict(photo.turn.orientation(), wanted));
        }
        return photo;
    }

    /** For work on every pixel. */
    public GrayF32 brightness() {
        return greys.floats();
    }

    public ImageSize frame() {
        return new ImageSize(greys.width, greys.height);
    }

    /** A JPEG for people to look at, with the brightest grey as white: the numbers of a mask would all look black. */
    public byte[] preview(int longestSide) {
        GrayF32 brightness = brightness();
        int step = Math.floorDiv(Math.max(brightness.width, brightness.height) - 1, longestSide) + 1;
        BufferedImage image = new BufferedImage(
                (brightness.width - 1) / step + 1, (brightness.height - 1) / step + 1, BufferedImage.TYPE_INT_RGB);
        float gain = 255 / Math.max(ImageStatistics.max(brightness), Float.MIN_NORMAL);
        int[] shown = new int[image.getWidth()];
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int column = Math.min(brightness.width - 1, x * step + step / 2);
                int row = Math.min(brightness.height - 1, y * step + step / 2);
                int grey = (int) Math.max(0, gain * brightness.get(column, row));
                shown[x] = colour == null ? grey * 0x010101 : (int) colour.get(column, row);
            }
            image.getRaster().setDataElements(0, y, shown.length, 1, shown);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "jpeg", file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }

    /** From the pixels as they were stored: without a sensor's mosaic, and the right way up. */
    Photo developed() {
        Photo plain = colour == null && Mosaic.isIn(greys) ? map(Mosaic::brightness) : this;
        return turn.orientation() == Orientation.AS_STORED ? plain : plain.map(turn::apply);
    }

    boolean isOnFrame(double x, double y) {
        return x <= 0 || y <= 0 || x >= greys.width - 1 || y >= greys.height - 1;
    }

    public Photo crop(PhotoSettings.Roi roi) {
        return map(plane -> plane.subimage(roi.x(), roi.y(), roi.x() + roi.width(), roi.y() + roi.height())
                .clone());
    }

    Photo map(UnaryOperator<GrayF32> change) {
        return new Photo(
                Greys.of(change.apply(brightness())), colour == null ? null : change.apply(colour), encoding, turn);
    }
}
