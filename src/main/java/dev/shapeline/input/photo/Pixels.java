package dev.shapeline.input.photo;

import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.photo.Encoding.Levels;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Decodes image files. */
public final class Pixels {
    public static final int MOST = 64_000_000;

    /** TIFF's number for both that sample format and that predictor. */
    private static final int FLOATING_POINT = 3;

    private static final Pattern SMALL_MAXIMUM =
            Pattern.compile("P[25](?:(?:\\s|#.*+)++\\d++){2}(?:\\s|#.*+)++(1?\\d?\\d)\\s");

    private static final Pattern RAW_GREYS =
            Pattern.compile("P5(?:\\s|#.*+)++([1-9]\\d{0,4}+)(?:\\s|#.*+)++([1-9]\\d{0,4}+)(?:\\s|#.*+)++255\r?\n");

    private static final int LONGEST_HEADER = 1024;

    private Pixels() {}

    public static void requireSize(InputFile source, int width, int height) {
        if (width <= 0 || height <= 0 || (long) width * height > MOST) {
            throw source.tooLarge("the image is " + width + " x " + height + " pixels, and up to " + MOST / 1_000_000
                    + " megapixels are read");
        }
        if (Math.max(width, height) > ImageLimits.LONGEST_SIDE) {
            throw source.tooLarge("the image is " + width + " x " + height + " pixels, and a side may have up to "
                    + ImageLimits.LONGEST_SIDE);
        }
    }

    /** The size as a viewer shows it, from the header alone. */
    public static ImageSize size(InputFile source, byte[] file) throws IOException {
        return withReader(source, file, reader -> {
            boolean turned = Turn.of(new Metadata(format(reader), file), PhotoSettings.AUTOMATIC)
                    .swapsSides();
            return turned
                    ? new ImageSize(reader.getHeight(0), reader.getWidth(0))
                    : new ImageSize(reader.getWidth(0), reader.getHeight(0));
        });
    }

    /** The brightness, from 0 to 1. */
    public static GrayF32 gray(InputFile source, byte[] file) throws IOException {
        return decode(source, file, PhotoSettings.AUTOMATIC, count -> {}, warning -> {})
                .brightness();
    }

    /**
     * A cut-out gives its alpha channel.
     *
     * @param beforeDecoding is told the number of pixels, once that is known to be within the limit
     */
    static Photo decode(
            InputFile source,
            byte[] file,
            PhotoSettings settings,
            IntConsumer beforeDecoding,
            Consumer<String> warnings)
            throws IOException {
        Greys raw = rawGreys(source, file);
        if (raw != null) {
            beforeDecoding.accept(raw.width * raw.height);
            return Photo.ofFrame(raw, null, false, settings);
        }
        return withReader(source, file, reader -> {
            List<String> complaints = new ArrayList<>();
            reader.addIIOReadWarningListener((from, complaint) -> complaints.add(complaint));

            beforeDecoding.accept(reader.getWidth(0) * reader.getHeight(0));
            BufferedImage image = reader.read(0);
            if (complaints.stream().anyMatch(text -> text.matches("(?is).*(truncated|premature end).*"))) {
                throw new EOFException();
            }
            String format = format(reader);
            if ((format.startsWith("tif") || format.equals("gif")) && reader.getNumImages(true) > 1) {
                warnings.accept(
                        source.name() + ": only the first of its " + reader.getNumImages(true) + " images is read");
            }
            Metadata metadata = new Metadata(format, file);
            // These decoders bring colours from an embedded profile to sRGB.
            boolean converted = (format.startsWith("jp") || format.equals("webp"))
                    && image.getColorModel().getColorSpace().isCS_sRGB()
                    && metadata.profileGamma() != null;
            Photo photo = planes(
                    image,
                    converted ? Gamma.SRGB : metadata.gamma(),
                    Turn.of(metadata, settings),
                    warning -> warnings.accept(source.name() + ": " + warning));
            if (image.getRaster().getTransferType() == DataBuffer.TYPE_FLOAT
                    && ImageStatistics.min(photo.brightness()) == 1) {
                throw source.error(
                        "floats above 1 are read only with 32 or 64 bits and without the floating-point predictor: save the TIFF uncompressed");
            }
            return photo.developed();
        });
    }

    private static String format(ImageReader reader) throws IOException {
        return reader.getFormatName().toLowerCase(Locale.ROOT);
    }

    private static <T> T withReader(InputFile source, byte[] file, IOFunction<ImageReader, T> work) throws IOException {
        try (ImageInputStream in = new ByteArrayImageInputStream(withFullRange(ImageLimits.admitted(source, file)))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw source.error("not a PNG, JPEG, BMP, TIFF, GIF, WebP or PNM image");
            }
            ImageReader reader = readers.next();
            try {
                if (readers.hasNext() && hasPlainFloats(reader, file)) {
                    // TwelveMonkeys' decoder cuts floats off at 1. The next is Java's own.
                    reader.dispose();
                    reader = readers.next();
                }
                reader.setInput(in);
                requireSize(source, reader.getWidth(0), reader.getHeight(0));
                return work.apply(reader);
            } catch (InputException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                // Decoders meet damage with any kind of exception.
                boolean cut = e instanceof EOFException || e.getCause() instanceof EOFException;
                throw source.error(
                        cut
                                ? "the image is cut short"
                                : "the image is damaged or of a kind that cannot be read: " + e.getMessage());
            } finally {
                reader.dispose();
            }
        }
    }

    /** Null unless the file is a PGM's header and a byte for each pixel. The decoder would divide each by 255, for longer than tracing takes. */
    private static @Nullable Greys rawGreys(InputFile source, byte[] file) {
        Matcher header = RAW_GREYS.matcher(head(file));
        if (!header.lookingAt()) {
            return null;
        }
        int width = Integer.parseInt(header.group(1));
        int height = Integer.parseInt(header.group(2));
        if (file.length - header.end() != (long) width * height) {
            return null;
        }
        requireSize(source, width, height);
        float[] levels = new float[256];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = i / 255f;
        }
        return Greys.of(width, height, file, header.end(), levels);
    }

    private static String head(byte[] file) {
        return new String(file, 0, Math.min(file.length, LONGEST_HEADER), StandardCharsets.ISO_8859_1);
    }

    /** The PGM decoder refuses a maximum of 1, as masks have. Only contrast counts here, so any small maximum becomes 255. */
    private static byte[] withFullRange(byte[] file) {
        Matcher header = SMALL_MAXIMUM.matcher(head(file));
        if (!header.lookingAt()) {
            return file;
        }
        return ByteBuffer.allocate(file.length + 3 - header.group(1).length())
                .put(file, 0, header.start(1))
                .put("255".getBytes(StandardCharsets.US_ASCII))
                .put(file, header.end(1), file.length - header.end(1))
                .array();
    }

    /** A TIFF of floats without the floating-point predictor, which Java's own decoder lacks. */
    private static boolean hasPlainFloats(ImageReader reader, byte[] file) throws IOException {
        if (!format(reader).startsWith("tif")) {
            return false;
        }
        Metadata tags = new Metadata(format(reader), file);
        return tags.number(TIFF.TAG_SAMPLE_FORMAT) == FLOATING_POINT
                && tags.number(TIFF.TAG_PREDICTOR) != FLOATING_POINT
                && tags.number(TIFF.TAG_BITS_PER_SAMPLE) >= Float.SIZE;
    }

    /** What most cameras save, one byte of grey for a pixel. Null for any other image. */
    private static @Nullable Greys byteGreys(BufferedImage image) {
        ColorModel model = image.getColorModel();
        if (model.hasAlpha()
                || image.getRaster().getNumBands() > 1
                || model.getPixelSize() != Byte.SIZE
                || model.getTransferType() != DataBuffer.TYPE_BYTE) {
            return null;
        }
        float[] greys = new float[256];
        for (int i = 0; i < greys.length; i++) {
            int rgb = model instanceof IndexColorModel palette ? palette.getRGB(i) & 0xffffff : i * 0x010101;
            if (rgb != (rgb & 0xff) * 0x010101) {
                return null;
            }
            greys[i] = (rgb & 0xff) / 255f;
        }
        int width = image.getWidth();
        int height = image.getHeight();
        byte[] bytes = (byte[]) image.getRaster().getDataElements(0, 0, width, height, null);
        return Greys.of(width, height, bytes, 0, greys);
    }

    private static Photo planes(BufferedImage image, @Nullable Gamma stated, Turn turn, Consumer<String> warnings) {
        Greys simple = byteGreys(image);
        if (simple != null) {
            return new Photo(simple, null, new Encoding(Levels.LIGHT, stated), turn);
        }
        int width = image.getWidth();
        GrayF32 gray = new GrayF32(width, image.getHeight());
        GrayF32 alpha = image.getColorModel().hasAlpha() ? gray.createSameShape() : null;
        int space = image.getColorModel().getColorSpace().getType();
        // Samples as stored: converting to sRGB would bend a grey scale, and flatten a 16-bit mask of 0 and 1.
        boolean direct = image.getColorModel() instanceof ComponentColorModel
                && (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB);
        Raster raster = image.getRaster();
        int bands = direct ? raster.getNumBands() : 4;
        boolean real =
                raster.getTransferType() == DataBuffer.TYPE_FLOAT || raster.getTransferType() == DataBuffer.TYPE_DOUBLE;
        float full = !direct
                ? 255
                : real
                        ? fullScale(raster)
                        : (float) (Math.pow(2, image.getColorModel().getComponentSize(0)) - 1);
        float[] row = new float[bands * width];
        int[] packed = new int[width];
        GrayF32 colour = bands < 3 ? null : gray.createSameShape();
        boolean coloured = false;
        for (int y = 0; y < gray.height; y++) {
            if (direct) {
                raster.getPixels(0, y, width, 1, row);
            } else {
                image.getRGB(0, y, width, 1, packed, 0, width);
                for (int i = 0; i < row.length; i++) {
                    row[i] = (Integer.rotateLeft(packed[i / 4], 8) >> (24 - 8 * (i % 4))) & 0xff;
                }
            }
            for (int x = 0, at = 0; x < width; x++, at += bands) {
                float value = bands < 3 ? row[at] : 0.299f * row[at] + 0.587f * row[at + 1] + 0.114f * row[at + 2];
                gray.data[y * width + x] = Float.isFinite(value) ? value / full : 0;
                if (colour != null) {
                    int rgb = 0;
                    for (int band = 0; band < 3; band++) {
                        rgb = (rgb << 8) | Math.max(0, Math.min(255, Math.round(255 * row[at + band] / full)));
                    }
                    colour.data[y * width + x] = rgb;
                    coloured |= rgb != (rgb & 0xff) * 0x010101;
                }
                if (alpha != null) {
                    alpha.data[y * width + x] = row[at + bands - 1] / full;
                }
            }
        }
        Levels levels = !real && full == 0xffff ? Levels.SIXTEEN_BITS : Levels.LIGHT;
        Photo photo = new Photo(Greys.of(gray), coloured ? colour : null, new Encoding(levels, stated), turn);
        if (alpha == null || !isCutOut(gray, alpha)) {
            return photo;
        }
        ClearMargin margin = ClearMargin.of(gray, alpha);
        if (margin == null) {
            return new Photo(Greys.of(alpha), null, new Encoding(Levels.OPACITY, null), turn);
        }
        warnings.accept("the image has a transparent margin, and the picture within it is traced");
        return photo.map(margin::covered);
    }

    /** Floats run to 1, with some overshoot, or to 255, or as far as the sensor counts. */
    private static float fullScale(Raster raster) {
        float most = 0;
        float[] row = new float[raster.getWidth() * raster.getNumBands()];
        for (int y = 0; y < raster.getHeight(); y++) {
            for (float value : raster.getPixels(0, y, raster.getWidth(), 1, row)) {
                most = Float.isFinite(value) && value > most ? value : most;
            }
        }
        return most < 2 ? 1 : Math.max(255, most);
    }

    /** Transparent around the parts, or one colour with nothing but transparency to show them. */
    private static boolean isCutOut(GrayF32 gray, GrayF32 alpha) {
        float most = ImageStatistics.max(alpha);
        return most > ImageStatistics.min(alpha)
                && (PixelStatistics.median(PixelStatistics.border(Greys.of(alpha), 0)) < most / 2
                        || ImageStatistics.min(gray) == ImageStatistics.max(gray));
    }
}
