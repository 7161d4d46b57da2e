package dev.shapeline.testing;

import static dev.shapeline.testing.PhotoBytes.covered;

import dev.shapeline.core.camera.Gamma;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Photos of a grey plate under a lamp, which casts a deep soft shadow and a glint that moves from photo to photo. */
public final class FrontLit {
    public static final double HALF_LENGTH = 60;
    public static final double HALF_WIDTH = 28;
    public static final double BORE = 11;

    public enum Kind {
        GOOD,
        BURRED,
        UNPIERCED,
        /** Only a stain. */
        EMPTY
    }

    private FrontLit() {}

    /** The plate's centre is at (120, 110). */
    public static byte[] photo(Kind kind, int seed) {
        Random random = new Random(seed * 7919L);
        double angle = angle(seed);
        double glintU = -45 + 40 * random.nextDouble();
        double glintV = -12 + 24 * random.nextDouble();
        double glintLength = 4 + 6 * random.nextDouble();
        PhotoBytes.Scene scene = (x, y, channel) -> {
            double stain = 0.1 * covered((20 - Math.hypot(x - 30, y - 190)) / 4);
            if (kind == Kind.EMPTY) {
                return 0.8 - stain;
            }
            double u = along(angle, x - 120, y - 110);
            double v = along(angle, y - 110, 120 - x);
            double shadow = covered(depth(along(angle, x - 130, y - 117), along(angle, y - 117, 130 - x)) / 9);
            double ground = 0.8 - stain - 0.36 * shadow;
            double body = Math.max(
                    depth(u, v),
                    kind == Kind.BURRED ? Math.min(2 - Math.abs(u + 20), 6 - Math.abs(v - HALF_WIDTH)) : -99);
            double solid = kind == Kind.UNPIERCED ? body : Math.min(body, Math.hypot(u - 32, v) - BORE);
            double glint = covered(Math.min(glintLength - Math.abs(u - glintU), 2 - Math.abs(v - glintV)) / 0.7);
            return ground + covered(solid / 0.7) * (0.2 + 0.7 * glint - ground);
        };
        return PhotoBytes.encoded(
                PhotoBytes.exposed(
                        new BufferedImage(240, 220, BufferedImage.TYPE_BYTE_GRAY), scene, Gamma.LINEAR, 255, 0.004),
                "png");
    }

    /** How far a point lies within the outline of the plate in one photo. */
    public static double depth(int seed, double x, double y) {
        return depth(along(angle(seed), x - 120, y - 110), along(angle(seed), y - 110, 120 - x));
    }

    /** Writes five samples of the label "plate", and returns the gallery's folder. */
    public static Path samples(Path folder) throws IOException {
        Path label = Files.createDirectories(folder.resolve("taught/plate"));
        for (int seed = 1; seed <= 5; seed++) {
            Files.write(label.resolve(seed + ".png"), photo(Kind.GOOD, seed));
        }
        return folder.resolve("taught");
    }

    private static double angle(int seed) {
        return 1.1 * seed;
    }

    private static double along(double angle, double x, double y) {
        return x * Math.cos(angle) + y * Math.sin(angle);
    }

    private static double depth(double u, double v) {
        return Math.min(HALF_LENGTH - Math.abs(u), HALF_WIDTH - Math.abs(v));
    }
}
