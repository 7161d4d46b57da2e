package dev.shapeline.core.camera;

import java.math.BigDecimal;

/**
 * The curve by which a camera stores light. Levels and light both run from 0 to 1.
 *
 * @param exponent light is the stored level to this power
 * @param srgb whether it is sRGB's curve, which has an offset and a straight foot besides
 */
public record Gamma(double exponent, boolean srgb) {
    /** Cameras and editors use 1 to 2.6. These bounds turn away 0.45, which is how some cameras write 2.2. */
    public static final double LEAST = 0.7;

    public static final double MOST = 4;

    public static final Gamma LINEAR = power(1);
    public static final Gamma SRGB = new Gamma(2.4, true);

    public Gamma {
        if (!(exponent >= LEAST && exponent <= MOST)) {
            throw new IllegalArgumentException("gamma must be srgb or a number from " + LEAST + " to " + (int) MOST
                    + ", not " + exponent + ": 1 is linear, and a camera's setting of 0.45 is 2.2");
        }
    }

    public static Gamma power(double exponent) {
        return new Gamma(exponent, false);
    }

    /** Reads a number, or {@code srgb}. */
    public static Gamma parse(String text) {
        try {
            return text.equalsIgnoreCase("srgb") ? SRGB : power(new BigDecimal(text).doubleValue());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("gamma must be srgb or a number such as 2.2, not '" + text + "'", e);
        }
    }

    public double light(double level) {
        if (srgb) {
            return level <= 0.04045 ? level / 12.92 : Math.pow((level + 0.055) / 1.055, exponent);
        }
        return Math.copySign(Math.pow(Math.abs(level), exponent), level);
    }

    public double level(double light) {
        if (srgb) {
            return light <= 0.04045 / 12.92 ? light * 12.92 : 1.055 * Math.pow(light, 1 / exponent) - 0.055;
        }
        return Math.copySign(Math.pow(Math.abs(light), 1 / exponent), light);
    }

    /** The level of a pixel that is half of one level and half of another. */
    public double mix(double one, double other) {
        return level((light(one) + light(other)) / 2);
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return srgb ? "srgb" : BigDecimal.valueOf(exponent).stripTrailingZeros().toPlainString();
    }
}
