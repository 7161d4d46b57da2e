package dev.shapeline.input.photo;

import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.struct.image.GrayF32;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import org.ddogleg.struct.DogArray_I32;

/** How steeply a smoothed photo changes at each pixel, in the channel that changes most, in shares of white for each pixel. */
final class Slopes {
    /** Of the ground's usual slope. Grain alone passes this at one pixel in five hundred. */
    private static final float ABOVE_GRAIN = 3;

    /** An edge may fade to its least slope, but must be this many times as steep somewhere. */
    private static final float START = 2;

    /** A vertex looks for its edge so many pixels to either side. */
    private static final int REACH = 2;

    /** A ring's direction is taken from the vertices this far before and after. */
    private static final int CHORD = 3;

    final int width;
    final int height;
    /** The brightness that stands for 1. */
    final float white;

    private final float[] slope;
    /** The step in the array across each pixel's edge is 1 where this is set, and else a row. */
    private final boolean[] upright;

    private final float grain;

    /** {@code sigma} of the smoothing, in pixels. */
    Slopes(Photo photo, float white, double sigma) {
        GrayF32 grey = photo.brightness();
        this.white = white;
        width = grey.width;
        height = grey.height;
        slope = new float[width * height];
        upright = new boolean[slope.length];
        GrayF32 colour = photo.colour();
        GrayF32 smooth = grey.createSameShape();
        GrayF32 scratch = grey.createSameShape();
        int radius = (int) Math.ceil(2.5 * sigma);
        if (colour == null || white < 1) {
            take(BlurImageOps.gaussian(grey, smooth, sigma, radius, scratch).data, 0.5f / white);
        } else {
            for (int shift = 0; shift < 24; shift += 8) {
                for (int i = 0; i < slope.length; i++) {
                    smooth.data[i] = ((int) colour.data[i] >> shift) & 0xff;
                }
                take(BlurImageOps.gaussian(smooth, smooth, sigma, radius, scratch).data, 0.5f / 255);
            }
        }
        for (int i = 0; i < slope.length; i++) {
            slope[i] = (float) Math.sqrt(slope[i]);
        }
        int[] columns = PixelStatistics.spread(width);
        double[] some = new double[columns.length * columns.length];
        int count = 0;
        for (int y : PixelStatistics.spread(height)) {
            for (int x : columns) {
                some[count++] = slope[y * width + x];
            }
        }
        grain = (float) PixelStatistics.median(some);
    }

    /** Keeps the square of the steepest slope so far. */
    private void take(float[] values, float scale) {
        for (int y = 0; y < height; y++) {
            int up = y == 0 ? 0 : width;
            int down = y == height - 1 ? 0 : width;
            for (int x = 0, i = y * width; x < width; x++, i++) {
                float across = scale * (values[x == width - 1 ? i : i + 1] - values[x == 0 ? i : i - 1]);
                float along = scale * (values[i + down] - values[i - up]);
                float square = across * across + along * along;
                if (square > slope[i]) {
                    slope[i] = square;
                    upright[i] = Math.abs(across) > Math.abs(along);
                }
            }
        }
    }

    /** The pixels on the crests of slopes of at least {@code least}, in chains one pixel wide (Canny, 1986). */
    boolean[] edges(float least) {
        float low = Math.max(least, ABOVE_GRAIN * grain);
        boolean[] edges = new boolean[slope.length];
        DogArray_I32 pending = new DogArray_I32();
        for (int i = 0; i < slope.length; i++) {
            if (slope[i] >= START * low && isCrest(i)) {
                edges[i] = true;
                pending.add(i);
            }
        }
        while (pending.size > 0) {
            int at = pending.pop();
            int x = at % width;
            int y = at / width;
            for (int row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
                for (int column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
                    int i = row * width + column;
                    if (!edges[i] && slope[i] >= low && isCrest(i)) {
                        edges[i] = true;
                        pending.add(i);
                    }
                }
            }
        }
        return edges;
    }

    private boolean isCrest(int i) {
        int step = upright[i] ? 1 : width;
        return i >= step && i + step < slope.length && slope[i] > slope[i - step] && slope[i] >= slope[i + step];
    }

    /** Moves each vertex across its ring to the crest of the slope, if one is near. Those on the frame stay, and so mark a clipped part. */
    Ring onCrests(Ring ring) {
        int size = ring.size();
        double[] xy = ring.toArray();
        double[] profile = new double[2 * REACH + 3];
        for (int i = 0; i < size; i++) {
            int before = Math.floorMod(i - CHORD, size);
            int after = (i + CHORD) % size;
            double dx = ring.y(after) - ring.y(before);
            double dy = ring.x(before) - ring.x(after);
            double length = Math.hypot(dx, dy);
            if (length == 0 || ring.x(i) == 0 || ring.y(i) == 0 || ring.x(i) == width - 1 || ring.y(i) == height - 1) {
                continue;
            }
            for (int k = 0; k < profile.length; k++) {
                double along = (k - REACH - 1) / length;
                profile[k] = at(ring.x(i) + along * dx, ring.y(i) + along * dy);
            }
            double along = nearestCrest(profile) / length;
            xy[2 * i] = Math.max(0, Math.min(width - 1, ring.x(i) + along * dx));
            xy[2 * i + 1] = Math.max(0, Math.min(height - 1, ring.y(i) + along * dy));
        }
        return Ring.wrap(xy).mapped(at -> new Point(LevelLines.rounded(at.x()), LevelLines.rounded(at.y())));
    }

    /** From the profile's middle, by a parabola through the crest and its neighbours. 0 without a crest. */
    private static double nearestCrest(double[] profile) {
        for (int tried = 0; tried <= 2 * REACH; tried++) {
            int offset = tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2;
            int k = REACH + 1 + offset;
            if (profile[k] > profile[k - 1] && profile[k] >= profile[k + 1]) {
                return offset
                        + (profile[k + 1] - profile[k - 1]) / (2 * (2 * profile[k] - profile[k - 1] - profile[k + 1]));
            }
        }
        return 0;
    }

    float at(int pixel) {
        return slope[pixel];
    }

    /** Between pixels, and past the frame as on it. */
    double at(double x, double y) {
        double column = Math.max(0, Math.min(width - 1, x));
        double row = Math.max(0, Math.min(height - 1, y));
        int i = ((int) row) * width + (int) column;
        int right = column < width - 1 ? 1 : 0;
        int down = row < height - 1 ? width : 0;
        double u = column - (int) column;
        double v = row - (int) row;
        return (1 - v) * (slope[i] + u * (slope[i + right] - slope[i]))
                + v * (slope[i + down] + u * (slope[i + down + right] - slope[i + down]));
    }
}
