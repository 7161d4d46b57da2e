package dev.shapeline.input.photo;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A generated photo, for warming up the decoders and the tracer. */
public final class MadePhoto {
    private static final int SIDE = 480;

    private MadePhoto() {}

    /** A JPEG file of one backlit washer. */
    public static byte[] washer() {
        BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_BYTE_GRAY);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double radius = Math.hypot(x - SIDE / 2.0, y - SIDE / 2.0) / SIDE;
                image.getRaster().setSample(x, y, 0, radius > 0.1 && radius < 0.3 ? 30 : 220);
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            ImageIO.write(image, "jpeg", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
