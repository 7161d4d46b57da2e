package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.Gamma;

/**
 * How a signal runs across a blurred edge. A lens mixes light, so the edge lies where the light is half way between its two
 * sides, which under a curve is not where the stored level is. What counts as a part is decided on stored levels all the same:
 * in linear light a shadow is twice as deep, and a grey part on a dark belt all but vanishes.
 */
interface Mixing {
    Mixing LINEAR = (part, ground) -> (part.signal() + ground.signal()) / 2;

    /** One side of an edge: a pixel at which the slope has died away. */
    record Side(int x, int y, float signal) {}

    /** The signal that a pixel would have if it had this colour, each channel from 0 to 255. */
    interface ColourSignal {
        double of(int x, int y, double red, double green, double blue);
    }

    /** The signal on the edge itself. */
    float level(Side part, Side ground);

    /** A pixel's height above its edge's level, in a measure that is linear in light. */
    default float inLight(int x, int y, float height) {
        return height;
    }

    /** For a signal of brightness. {@code white}: the level at which the curve ends. */
    static Mixing ofGreys(Difference signal, Gamma gamma, float white) {
        return new Mixing() {
            @Override
            public float level(Side part, Side ground) {
                // Both sides are seen under one light, so that a slope of the light counts for nothing.
                int x = (part.x() + ground.x()) / 2;
                int y = (part.y() + ground.y()) / 2;
                double mixed = gamma.mix(
                        signal.greyOf(x, y, part.signal()) / white, signal.greyOf(x, y, ground.signal()) / white);
                return signal.ofGrey(x, y, (float) mixed * white);
            }

            @Override
            public float inLight(int x, int y, float height) {
                float here = signal.at(x, y);
                double apart = gamma.light(signal.greyOf(x, y, here) / white)
                        - gamma.light(signal.greyOf(x, y, here - height) / white);
                return Math.copySign((float) apart, height);
            }
        };
    }

    /** Each channel mixes by itself. {@code greys} gives the heights. */
    static Mixing ofColours(GrayF32 colour, ColourSignal signal, Gamma gamma, Mixing greys) {
        return new Mixing() {
            /** Black and white mix to 0.73 under sRGB. Opposite colours can mix to more than either, which marks no edge. */
            private static final double MOST_SHARE = 0.8;

            @Override
            public float level(Side part, Side ground) {
                double[] inside = channels(part);
                double[] outside = channels(ground);
                double[] mixed = new double[inside.length];
                for (int i = 0; i < mixed.length; i++) {
                    mixed[i] = 255 * gamma.mix(inside[i] / 255, outside[i] / 255);
                }
                double low = at(ground, outside);
                double rise = at(ground, inside) - low;
                double share = rise > 0 ? (at(ground, mixed) - low) / rise : 0.5;
                return ground.signal()
                        + (float) Math.max(1 - MOST_SHARE, Math.min(MOST_SHARE, share))
                                * (part.signal() - ground.signal());
            }

            @Override
            public float inLight(int x, int y, float height) {
                return greys.inLight(x, y, height);
            }

            private double[] channels(Side side) {
                int rgb = (int) colour.unsafe_get(side.x(), side.y());
                return new double[] {rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff};
            }

            private double at(Side side, double[] rgb) {
                return signal.of(side.x(), side.y(), rgb[0], rgb[1], rgb[2]);
            }
        };
    }
}
