package dev.shapeline.input.photo;

import boofcv.alg.filter.binary.BinaryImageOps;
import boofcv.alg.filter.binary.ThresholdImageOps;
import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import java.util.Arrays;

/**
 * Separates parts from their background. A low threshold keeps the bright facets of metal inside the part. The edge is
 * then moved in to half of the contrast beside it, where a blurred edge truly lies.
 */
final class Segmenter {
    /** A scene with nothing that stands out by this share of its light is empty. */
    private static final float LEAST_CONTRAST = 0.1f;

    /** As a share of the parts' contrast. */
    private static final float THRESHOLD = 0.3f;

    private static final int EDGE_STEPS = 3;
    private static final int EDGE_REACH = 3;

    private Segmenter() {}

    /** 1 on parts, whether they are darker or lighter than {@code light}, which is overwritten. */
    static GrayU8 parts(GrayF32 photo, GrayF32 light) {
        GrayF32 signal = difference(photo, light);
        double noise = noise(signal);
        GrayF32 smooth =
                Math.min(photo.width, photo.height) > 4 ? BlurImageOps.gaussian(signal, null, 1, 2, null) : signal;
        float contrast = contrast(smooth, (float) Math.max(LEAST_CONTRAST, 3 * noise));
        if (contrast == 0) {
            return new GrayU8(photo.width, photo.height);
        }
        GrayF32 image = THRESHOLD * contrast < 5 * noise ? smooth : signal;
        GrayU8 parts = ThresholdImageOps.threshold(image, null, THRESHOLD * contrast, false);
        for (int step = 0; step < EDGE_STEPS; step++) {
            trimEdge(parts, image, smooth, contrast);
        }
        return parts;
    }

    /** Positive on parts. A dark part takes away a share of the light, whatever its strength; a light part adds to it. */
    private static GrayF32 difference(GrayF32 photo, GrayF32 light) {
        double darker = 0;
        for (int i = 0; i < photo.data.length; i++) {
            double by = light.data[i] - photo.data[i];
            darker += by * by * by;
        }
        float brightest = Math.max(ImageStatistics.max(photo), Float.MIN_NORMAL);
        float dim = Math.max(ImageStatistics.max(light) / 3, Float.MIN_NORMAL);
        for (int i = 0; i < photo.data.length; i++) {
            float by = light.data[i] - photo.data[i];
            light.data[i] = darker > 0 ? by / Math.max(light.data[i], dim) : -by / brightest;
        }
        return light;
    }

    /** The standard deviation, from the differences between pixels two apart. */
    private static double noise(GrayF32 signal) {
        return 1.05
                * PixelStatistics.median(Arrays.stream(PixelStatistics.grid(signal))
                        .mapToDouble(i -> Math.abs(signal.data[i] - signal.data[Math.max(0, i - 2)]))
                        .toArray());
    }

    /** The upper quartile of what stands out, which neither a shadow nor a glint moves; 0 when nothing does. */
    private static float contrast(GrayF32 smooth, float least) {
        float most = ImageStatistics.max(smooth);
        float from = Math.max(least, most / 4);
        if (!(most > from)) {
            return 0;
        }
        int[] histogram = new int[257];
        long count = 0;
        for (float value : smooth.data) {
            if (value > from) {
                histogram[(int) (256 * (value - from) / (most - from))]++;
                count++;
            }
        }
        int bin = 256;
        for (long above = histogram[bin]; above < count / 4; above += histogram[bin]) {
            bin--;
        }
        return from + (most - from) * bin / 256;
    }

    private static void trimEdge(GrayU8 parts, GrayF32 image, GrayF32 smooth, float contrast) {
        GrayU8 edge = BinaryImageOps.edge4(parts, null, false);
        for (int i = 0; i < edge.data.length; i++) {
            if (edge.data[i] != 0 && image.data[i] < contrast / 2 && image.data[i] < peakNear(smooth, i) / 2) {
                parts.data[i] = 0;
            }
        }
    }

    private static float peakNear(GrayF32 image, int pixel) {
        int column = pixel % image.width;
        int row = pixel / image.width;
        float peak = 0;
        for (int y = Math.max(0, row - EDGE_REACH); y <= Math.min(image.height - 1, row + EDGE_REACH); y++) {
            for (int x = Math.max(0, column - EDGE_REACH); x <= Math.min(image.width - 1, column + EDGE_REACH); x++) {
                peak = Math.max(peak, image.unsafe_get(x, y));
            }
        }
        return peak;
    }
}
