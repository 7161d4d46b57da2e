package dev.shapeline.input.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.shapeline.input.source.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;

/**
 * Stands before the decoders, which believe whatever a file says of its insides. With this, an image takes memory and time in
 * proportion to its pixels and its length, which callers can know beforehand.
 */
final class ImageLimits {
    /** JPEG's own limit. Rows are held several times over, so an image of one long row takes far more than its pixels. */
    static final int LONGEST_SIDE = 65_535;

    /** Four samples of double precision. */
    private static final int MOST_BITS_A_PIXEL = 256;

    /** Writers choose tiles of up to 1,024 by 1,024 pixels, however small the image. */
    private static final int USUAL_TILE = 1 << 20;

    /** A progressive JPEG has about ten scans, and each is a pass over all pixels. */
    private static final int MOST_SCANS = 100;

    /** The chunks that make a PNG's pixels. Java's decoder would unpack every comment, and {@link Metadata} reads the rest by itself. */
    private static final Set<String> PNG_PIXELS = Set.of("IHDR", "PLTE", "tRNS", "IDAT", "IEND");

    private static final int PNG_SIGNATURE = 8;
    private static final int TIFF_WEBP = 50_001;

    private ImageLimits() {}

    /** The file as a decoder may see it. Throws {@link InputException} for one that none should. */
    static byte[] admitted(InputFile source, byte[] file) throws IOException {
        if (has(file, 1, "PNG")) {
            return pixelChunks(file);
        }
        if (has(file, 0, "\u00ff\u00d8") && scans(file) > MOST_SCANS) {
            throw source.tooLarge("the JPEG has more than " + MOST_SCANS + " scans");
        } else if (has(file, 0, "BM") && holdsOtherFormat(file)) {
            throw source.error("the BMP only wraps a JPEG or a PNG: save it as that");
        } else if (has(file, 0, "II") || has(file, 0, "MM")) {
            tiff(source, file);
        } else if (has(file, 8, "WEBP")) {
            webp(source, file);
        }
        return file;
    }

    private static boolean has(byte[] file, int at, String text) {
        return file.length >= at + text.length() && new String(file, at, text.length(), ISO_8859_1).equals(text);
    }

    private static byte[] pixelChunks(byte[] file) {
        ByteArrayOutputStream kept = null;
        int run = 0;
        int at = PNG_SIGNATURE;
        while (at <= file.length - 8 && !has(file, at + 4, "IEND")) {
            int end = (int) Math.min(
                    file.length,
                    at + 12 + Integer.toUnsignedLong(ByteBuffer.wrap(file).getInt(at)));
            if (!PNG_PIXELS.contains(new String(file, at + 4, 4, ISO_8859_1))) {
                kept = kept == null ? new ByteArrayOutputStream(file.length) : kept;
                kept.write(file, run, at - run);
                run = end;
            }
            at = end;
        }
        if (kept == null) {
            return file;
        }
        kept.write(file, run, file.length - run);
        return kept.toByteArray();
    }

    /** The markers that start a scan, each with the length that its number of components gives it. */
    private static int scans(byte[] file) {
        int scans = 0;
        for (int at = 0; at < file.length - 4; at++) {
            if (file[at] == (byte) 0xff
                    && file[at + 1] == (byte) 0xda
                    && file[at + 2] == 0
                    && file[at + 3] == 6 + 2 * file[at + 4]) {
                scans++;
            }
        }
        return scans;
    }

    /** The compressions BI_JPEG and BI_PNG, which are meant for printers. The oldest header, of 12 bytes, has no such field. */
    private static boolean holdsOtherFormat(byte[] file) {
        ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        return file.length >= 34 && header.getInt(14) > 12 && (header.getInt(30) == 4 || header.getInt(30) == 5);
    }

    private static void tiff(InputFile source, byte[] file) throws IOException {
        if (!TiffTags.areModest(ByteBuffer.wrap(file))) {
            throw source.tooLarge("the TIFF's tags state far more data than the file has");
        }
        Metadata tags = new Metadata("tiff", file);
        long bits = (long) tags.number(TIFF.TAG_SAMPLES_PER_PIXEL) * tags.number(TIFF.TAG_BITS_PER_SAMPLE);
        if (bits > MOST_BITS_A_PIXEL) {
            throw source.tooLarge(
                    "the TIFF has " + bits + " bits for each pixel, and up to " + MOST_BITS_A_PIXEL + " are read");
        }
        long pixels = (long) tags.number(TIFF.TAG_IMAGE_WIDTH) * tags.number(TIFF.TAG_IMAGE_HEIGHT);
        requireWithin(source, tags.number(TIFF.TAG_TILE_WIDTH), tags.number(TIFF.TAG_TILE_HEIGTH), pixels);
        int compression = tags.number(TIFF.TAG_COMPRESSION);
        if (compression == TIFF_WEBP) {
            throw source.error("the TIFF only wraps a WebP: save it as that");
        }
        // Each JPEG within has a frame header with a size of its own.
        ByteBuffer bytes = ByteBuffer.wrap(file);
        for (int at = 0; (compression == 6 || compression == 7) && at < file.length - 9; at++) {
            if (file[at] == (byte) 0xff
                    && (file[at + 1] & 0xfc) == 0xc0
                    && file[at + 4] == 8
                    && bytes.getShort(at + 2) == 8 + 3 * file[at + 9]) {
                requireWithin(source, bytes.getChar(at + 7), bytes.getChar(at + 5), pixels);
            }
        }
    }

    /** The extended form states a canvas, and each frame or bitstream within it a size of its own. */
    private static void webp(InputFile source, byte[] file) throws EOFException {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        long canvas = Pixels.MOST;
        for (int at = 12; at <= file.length - 18; ) {
            int length = bytes.getInt(at + 4);
            int start = at + 8;
            if (length < 0 || length > file.length - start) {
                throw new EOFException();
            }
            if (has(file, at, "VP8X") && at == 12) {
                canvas = (long) side(bytes, start + 4) * side(bytes, start + 7);
            } else if (has(file, at, "VP8 ")) {
                requireWithin(source, bytes.getShort(start + 6) & 0x3fff, bytes.getShort(start + 8) & 0x3fff, canvas);
            } else if (has(file, at, "VP8L")) {
                requireWithin(
                        source,
                        1 + (bytes.getInt(start + 1) & 0x3fff),
                        1 + ((bytes.getInt(start + 1) >> 14) & 0x3fff),
                        canvas);
            } else if (has(file, at, "ANMF") && length >= 16) {
                requireWithin(source, side(bytes, start + 6), side(bytes, start + 9), canvas);
                // Its own chunks follow its header.
                length = 16;
            }
            at = start + length + length % 2;
            if (at - 8 >= Integer.toUnsignedLong(bytes.getInt(4))) {
                return;
            }
        }
    }

    /** Three bytes, counted from 1. */
    private static int side(ByteBuffer bytes, int at) {
        return 1 + (bytes.getInt(at - 1) >>> 8);
    }

    /** A piece of an image may overhang it, up to the next power of two each way. */
    private static void requireWithin(InputFile source, int width, int height, long imagePixels) {
        if (width < 0
                || height < 0
                || width > LONGEST_SIDE + 1
                || height > LONGEST_SIDE + 1
                || (long) width * height > Math.max(USUAL_TILE, 4 * imagePixels)) {
            throw source.tooLarge(
                    "the image has a piece of " + width + " x " + height + " pixels, which is far larger than itself");
        }
    }
}
