package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import org.ddogleg.struct.DogArray_I32;

/**
 * A photo's colours, by the index of each pixel, in shares of white. A grey photo has one channel.
 *
 * @param white the brightness that stands for 1
 */
record Colours(Photo photo, float white) {
    /** The way from a part's colour to that of the ground about it. */
    interface Scale {
        /** 0 at the part's colour, and 1 at the ground's. */
        double likeGround(int pixel);
    }

    /** By some pixels just within a part's outline, and some just outside it. */
    Scale scale(DogArray_I32 inside, DogArray_I32 outside) {
        double[] own = median(inside);
        double[] around = median(outside);
        return pixel -> {
            double along = 0;
            double whole = 0;
            for (int channel = 0; channel < own.length; channel++) {
                double way = around[channel] - own[channel];
                along += (value(pixel, channel) - own[channel]) * way;
                whole += way * way;
            }
            return whole == 0 ? 0 : along / whole;
        };
    }

    /** Of each channel. */
    double[] median(DogArray_I32 pixels) {
        double[] colour = new double[photo.colour() == null ? 1 : 3];
        double[] values = new double[pixels.size];
        for (int channel = 0; channel < colour.length; channel++) {
            for (int k = 0; k < values.length; k++) {
                values[k] = value(pixels.data[k], channel);
            }
            colour[channel] = PixelStatistics.median(values);
        }
        return colour;
    }

    /** In the channel in which they differ most. */
    static double distance(double[] one, double[] other) {
        double most = 0;
        for (int channel = 0; channel < one.length; channel++) {
            most = Math.max(most, Math.abs(one[channel] - other[channel]));
        }
        return most;
    }

    private double value(int i, int channel) {
        GrayF32 colour = photo.colour();
        return colour == null ? photo.greys().at(i) / white : (((int) colour.data[i] >> (8 * channel)) & 0xff) / 255.0;
    }
}
