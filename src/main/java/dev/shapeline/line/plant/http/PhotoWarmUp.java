package dev.shapeline.line.plant.http;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.line.event.Contour;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Traces a generated photo, so that loading the decoders and the tracer does not count against the first part's deadline. */
final class PhotoWarmUp {
    private static final int SIDE = 480;

    private PhotoWarmUp() {}

    /** Nothing is sent. */
    static List<Contour> run() {
        return PartRequest.of(Map.of(), "warm-up", Instant.EPOCH).photo(washer(), PhotoSettings.AUTOMATIC, null);
    }

    private static byte[] washer() {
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
