package dev.shapeline.input.photo;

import dev.shapeline.core.camera.Gamma;
import java.awt.color.CMMException;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which files state a curve, each as the nearest {@link Gamma}. Null stands for a statement of no use. */
final class StatedCurves {
    private static final double[] LEVELS = {0.1, 0.25, 0.4, 0.55, 0.7, 0.85};

    /** The video curve of ITU-R BT.601, 709 and 2020. */
    private static final Gamma VIDEO =
            nearest(level -> level < 0.081 ? level / 4.5 : Math.pow((level + 0.099) / 1.099, 1 / 0.45));

    private record Known(ByteBuffer profile, @Nullable Gamma gamma) {}

    /** A camera puts the same profile in every photo, and linking one takes longer than tracing. */
    private static final AtomicReference<@Nullable Known> LAST = new AtomicReference<>();

    private StatedCurves() {}

    static @Nullable Gamma ofExponent(double exponent) {
        return exponent >= Gamma.LEAST && exponent <= Gamma.MOST ? Gamma.power(Math.rint(100 * exponent) / 100) : null;
    }

    /** By its number in ITU-T H.273. The curves for a high dynamic range are like no power. */
    static @Nullable Gamma ofTransferCode(int code) {
        return switch (code) {
            case 1, 6, 11, 12, 14, 15 -> VIDEO;
            case 4 -> Gamma.power(2.2);
            case 5 -> Gamma.power(2.8);
            case 8 -> Gamma.LINEAR;
            case 13 -> Gamma.SRGB;
            default -> null;
        };
    }

    static @Nullable Gamma ofProfile(byte[] profile) {
        Known known = LAST.get();
        if (known == null || !known.profile().equals(ByteBuffer.wrap(profile))) {
            known = new Known(ByteBuffer.wrap(profile), measured(profile));
            LAST.set(known);
        }
        return known.gamma();
    }

    private static @Nullable Gamma measured(byte[] profile) {
        try {
            ICC_ColorSpace space = new ICC_ColorSpace(ICC_Profile.getInstance(profile));
            if (space.getNumComponents() > 3) {
                // Inks are decoded to sRGB.
                return Gamma.SRGB;
            }
            double black = luminance(space, 0);
            double white = luminance(space, 1);
            return white > black ? nearest(level -> (luminance(space, level) - black) / (white - black)) : null;
        } catch (IllegalArgumentException | CMMException e) {
            return null;
        }
    }

    private static double luminance(ICC_ColorSpace space, double level) {
        float[] grey = new float[space.getNumComponents()];
        Arrays.fill(grey, (float) level);
        return space.toCIEXYZ(grey)[1];
    }

    private static Gamma nearest(DoubleUnaryOperator curve) {
        double[] light = Arrays.stream(LEVELS).map(curve).toArray();
        Stream<Gamma> powers = IntStream.rangeClosed((int) Math.ceil(100 * Gamma.LEAST), (int) (100 * Gamma.MOST))
                .mapToObj(hundredths -> Gamma.power(hundredths / 100.0));
        return Stream.concat(Stream.of(Gamma.SRGB), powers)
                .min(Comparator.comparingDouble(gamma -> IntStream.range(0, LEVELS.length)
                        .mapToDouble(i -> Math.pow(gamma.light(LEVELS[i]) - light[i], 2))
                        .sum()))
                .orElseThrow();
    }
}
