package dev.shapeline.input.photo;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.PhotoSettings;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the levels of a decoded image stand for.
 *
 * @param stated the curve that its file states
 */
public record Encoding(Levels levels, @Nullable Gamma stated) {
    public enum Levels {
        /** Light, with white at 1. */
        LIGHT,
        /** Light in 16 bits, of which a sensor may fill only the lowest. */
        SIXTEEN_BITS,
        /** The share of a pixel that a part covers, which no curve bends. */
        OPACITY
    }

    /** The curve that counts. */
    public Gamma gamma(PhotoSettings settings) {
        return levels == Levels.OPACITY
                ? Gamma.LINEAR
                : Stream.of(settings.gamma(), stated, settings.foundGamma())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(Gamma.LINEAR);
    }

    /** The level of white: in 16 bits, that of the least of the usual sensors' depths that holds the brightest pixel. */
    public float white(float brightest) {
        for (int bits = 8; levels == Levels.SIXTEEN_BITS && bits < 16; bits += 2) {
            float white = ((1 << bits) - 1) / 65535f;
            if (brightest <= white) {
                return white;
            }
        }
        return 1;
    }

    /** The level at which the curve ends. A file that states a curve uses its whole range. */
    public float whiteOfCurve(float brightest) {
        return stated == null ? white(brightest) : 1;
    }
}
