package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What a photo shows a few pixels to either side of a ring, at some places along it. Levels are shares of white. */
final class Step {
    /** Past the blur of a sharp lens, and within the width of most features. */
    static final int NEAR = 3;

    private static final int PLACES = 64;
    private static final int CHORD = 3;

    /** The brightness on the side that the ring encloses and on the other, and the largest difference in any channel. Each is sorted. */
    private final double[] within;

    private final double[] without;
    private final double[] sizes;

    /** Places on the frame do not count. {@code white}: the brightness that stands for 1. */
    Step(Photo photo, float white, Ring ring, int reach) {
        Greys grey = photo.greys();
        GrayF32 colour = white < 1 ? null : photo.colour();
        int size = ring.size();
        int stride = Math.max(1, size / PLACES);
        int[] places = IntStream.range(0, size / stride)
                .map(k -> k * stride)
                .filter(i -> !photo.isOnFrame(ring.x(i), ring.y(i)))
                .toArray();
        within = new double[places.length];
        without = new double[places.length];
        sizes = new double[places.length];
        double inwards = Math.signum(ring.signedArea()) * reach;
        for (int k = 0; k < places.length; k++) {
            int i = places[k];
            int before = Math.floorMod(i - CHORD, size);
            int after = (i + CHORD) % size;
            double dx = ring.y(before) - ring.y(after);
            double dy = ring.x(after) - ring.x(before);
            double scale = inwards / Math.max(1, Math.sqrt(dx * dx + dy * dy));
            int in = pixel(grey, ring.x(i) + scale * dx, ring.y(i) + scale * dy);
            int out = pixel(grey, ring.x(i) - scale * dx, ring.y(i) - scale * dy);
            within[k] = grey.at(in) / white;
            without[k] = grey.at(out) / white;
            sizes[k] = Math.abs(within[k] - without[k]);
            for (int shift = 0; colour != null && shift < 24; shift += 8) {
                int apart = (((int) colour.data[in] >> shift) & 0xff) - (((int) colour.data[out] >> shift) & 0xff);
                sizes[k] = Math.max(sizes[k], Math.abs(apart) / 255.0);
            }
        }
        Arrays.sort(within);
        Arrays.sort(without);
        Arrays.sort(sizes);
    }

    private static int pixel(Greys image, double x, double y) {
        int row = (int) Math.max(0, Math.min(image.height - 1, y + 0.5));
        return row * image.width + (int) Math.max(0, Math.min(image.width - 1, x + 0.5));
    }

    /** The median, up to 1. */
    double size() {
        return Math.min(1, quantile(sizes, 0.5));
    }

    double within() {
        return quantile(within, 0.5);
    }

    double without() {
        return quantile(without, 0.5);
    }

    /** How much the brightness varies along the ring, on the side where it varies more. */
    double unevenness() {
        return Math.max(quantile(within, 0.9) - quantile(within, 0.1), quantile(without, 0.9) - quantile(without, 0.1));
    }

    private static double quantile(double[] sorted, double share) {
        return sorted.length == 0 ? 0 : sorted[(int) (share * sorted.length)];
    }
}
