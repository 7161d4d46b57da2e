package dev.shapeline.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shapeline.core.camera.Gamma;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;

/** Photos as cameras store them, and the blocks in which files speak of themselves. */
public final class PhotoBytes {
    /** Where a PNG's header chunk ends. */
    private static final int AFTER_HEADER = 33;

    /** The light in one channel of a pixel, from 0 to 1. */
    public interface Scene {
        double light(int x, int y, int channel);
    }

    private PhotoBytes() {}

    /** The share of a pixel that lies past an edge under a Gaussian blur, by its distance in sigmas. */
    public static double covered(double sigmas) {
        return 1 / (1 + Math.exp(-sigmas * (1.5976 + 0.0706 * sigmas * sigmas)));
    }

    /** Fills an image. {@code white} is the highest level, and {@code noise} a share of it. */
    public static BufferedImage exposed(BufferedImage image, Scene scene, Gamma gamma, int white, double noise) {
        Random random = new Random(1);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                for (int band = 0; band < image.getRaster().getNumBands(); band++) {
                    double level = gamma.level(scene.light(x, y, band)) + noise * random.nextGaussian();
                    image.getRaster().setSample(x, y, band, Math.rint(white * Math.max(0, Math.min(1, level))));
                }
            }
        }
        return image;
    }

    public static byte[] encoded(BufferedImage image, String format) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }

    /** An Exif block. A colour space of 1 is sRGB. */
    public static byte[] exif(int orientation, int colourSpace, boolean maker) {
        ByteBuffer block = ByteBuffer.allocate(68).put(text("MM\0*")).putInt(8).putShort((short) 3);
        // The maker, or else a description.
        block.putShort((short) (maker ? 271 : 270))
                .putShort((short) 2)
                .putInt(4)
                .put(text("Cam\0"));
        block.putShort((short) 274).putShort((short) 3).putInt(1).putInt(orientation << 16);
        block.putShort((short) 34665).putShort((short) 4).putInt(1).putInt(50).putInt(0);
        block.putShort((short) 1).putShort((short) 0xA001).putShort((short) 3).putInt(1);
        return block.putInt(colourSpace << 16).array();
    }

    public static byte[] withChunk(byte[] png, String kind, byte[] content) {
        byte[] named = joined(text(kind), content);
        CRC32 sum = new CRC32();
        sum.update(named);
        ByteBuffer chunk = ByteBuffer.allocate(named.length + 8).putInt(content.length);
        return inserted(
                png, AFTER_HEADER, chunk.put(named).putInt((int) sum.getValue()).array());
    }

    public static byte[] withExif(byte[] jpeg, byte[] exif) {
        return withSegment(jpeg, 0xffe1, joined(text("Exif\0\0"), exif));
    }

    public static byte[] withProfile(byte[] jpeg, byte[] profile) {
        return withSegment(jpeg, 0xffe2, joined(text("ICC_PROFILE\0\1\1"), profile));
    }

    /** Appends a chunk to a WebP. */
    public static byte[] withRiffChunk(byte[] webp, String kind, byte[] content) {
        ByteBuffer file = ByteBuffer.allocate(webp.length + 8 + content.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put(webp).put(text(kind)).putInt(content.length).put(content);
        return file.putInt(4, file.capacity() - 8).array();
    }

    public static byte[] text(String text) {
        return text.getBytes(ISO_8859_1);
    }

    public static byte[] joined(byte[]... pieces) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(pieces).forEach(all::writeBytes);
        return all.toByteArray();
    }

    /** After the segment that opens the file. */
    private static byte[] withSegment(byte[] jpeg, int marker, byte[] content) {
        ByteBuffer head = ByteBuffer.allocate(4).putShort((short) marker).putShort((short) (content.length + 2));
        return inserted(jpeg, 4 + ByteBuffer.wrap(jpeg).getShort(4), joined(head.array(), content));
    }

    private static byte[] inserted(byte[] file, int at, byte[] piece) {
        return joined(Arrays.copyOf(file, at), piece, Arrays.copyOfRange(file, at, file.length));
    }
}
