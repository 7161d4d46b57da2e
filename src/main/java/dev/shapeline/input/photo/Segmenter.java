package dev.shapeline.input.photo;

import boofcv.alg.filter.binary.ThresholdImageOps;
import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import dev.shapeline.core.camera.PhotoSettings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Separates parts from their background. A low threshold keeps the bright facets of metal inside the part. {@link EdgeLevels}
 * then finds where the edge truly lies.
 */
final class Segmenter {
    /** A scene with nothing that stands out by this share of its light is empty. */
    private static final float LEAST_CONTRAST = 0.1f;

    /** As a share of the parts' contrast. */
    private static final float THRESHOLD = 0.3f;

    /** In a scene with colour, brightness is too faint to rely on below this share of the light. */
    private static final float FAINT = 0.2f;

    private Segmenter() {}

    /**
     * The parts that are darker or lighter than the background, or of another colour.
     *
     * @param empty the scene without parts, if it is known
     */
    static LevelLines parts(Photo photo, @Nullable Photo empty, PhotoSettings settings) {
        GrayF32 grey = photo.brightness();
        if (settings.threshold() != null) {
            return atLevel(grey, (float) (settings.threshold() / 255));
        }
        GrayF32 colour = photo.colour() == null
                ? null
                : ColourContrast.of(photo.colour(), empty == null ? null : empty.colour());
        if (colour != null && settings.byColour()) {
            return parts(colour, smooth(colour));
        }
        GrayF32 signal = difference(
                grey, empty == null ? Lighting.estimated(grey) : Lighting.measured(grey, empty.brightness()));
        GrayF32 smooth = smooth(signal);
        if (colour != null
                && ColourContrast.showsMore(
                        colour, smooth, Math.max(FAINT, THRESHOLD * contrast(smooth, LEAST_CONTRAST)))) {
            for (int i = 0; i < signal.data.length; i++) {
                float bright = Math.max(0, signal.data[i]);
                signal.data[i] = (float) Math.sqrt(bright * bright + colour.data[i] * colour.data[i]);
            }
            smooth = smooth(signal);
        }
        return parts(signal, smooth);
    }

    private static LevelLines parts(GrayF32 signal, GrayF32 smooth) {
        double noise = noise(signal);
        float contrast = contrast(smooth, (float) Math.max(LEAST_CONTRAST, 3 * noise));
        if (contrast == 0) {
            return new LevelLines(new GrayU8(signal.width, signal.height), signal);
        }
        GrayF32 image = THRESHOLD * contrast < 5 * noise ? smooth : signal;
        GrayU8 rough = ThresholdImageOps.threshold(image, null, THRESHOLD * contrast, false);
        return EdgeLevels.settle(image, smooth, rough, THRESHOLD * contrast);
    }

    /** The parts are on the other side of the level than most of the photo's edge. */
    private static LevelLines atLevel(GrayF32 grey, float level) {
        float sign = PixelStatistics.median(PixelStatistics.border(grey, Lighting.INSET)) > level ? -1 : 1;
        GrayF32 heights = grey.createSameShape();
        for (int i = 0; i < heights.data.length; i++) {
            heights.data[i] = sign * (grey.data[i] - level);
        }
        return new LevelLines(ThresholdImageOps.threshold(heights, null, 0, false), heights);
    }

    private static GrayF32 smooth(GrayF32 signal) {
        return Math.min(signal.width, signal.height) > 4 ? BlurImageOps.gaussian(signal, null, 1, 2, null) : signal;
    }

    /** Overwrites {@code light}. Positive on parts. A dark part takes away a share of the light, whatever its strength; a light part adds to it. */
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
}
