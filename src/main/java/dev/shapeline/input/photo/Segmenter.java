package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Tracing;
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

    /** The same above the deepest soft shadows seen, and below the palest faces. */
    private static final float STRONG_THRESHOLD = 0.6f;

    private static final float FAINT_THRESHOLD = 0.12f;

    /** In a scene with colour, brightness is too faint to rely on below this share of the light. */
    private static final float FAINT = 0.2f;

    /** Contrast is counted in so many bins, at one in so many pixels, and at once for a tile whose values are this even. */
    private static final int BINS = 1024;

    private static final int SAMPLED = 4;
    private static final float EVEN = 0.75f;

    private Segmenter() {}

    /**
     * The parts that are darker or lighter than the background, or of another colour.
     *
     * @param empty the scene without parts, if it is known
     */
    static LevelLines parts(Photo photo, @Nullable Photo empty, PhotoSettings settings, Tracing.Way way) {
        Plane grey = new Plane(photo.greys());
        if (settings.threshold() != null) {
            float level = (float) (settings.threshold() / 255);
            // Above every pixel of a 16-bit image, a threshold is meant for the bits that the sensor fills.
            return atLevel(
                    grey,
                    level < grey.highest() ? level : level * photo.encoding().white(grey.highest()));
        }
        Gamma gamma = photo.encoding().gamma(settings);
        float share = way == Tracing.Way.STRONG_CONTRAST
                ? STRONG_THRESHOLD
                : way == Tracing.Way.FAINT_CONTRAST ? FAINT_THRESHOLD : THRESHOLD;
        GrayF32 colours = photo.colour();
        ColourContrast colour =
                colours == null ? null : new ColourContrast(colours, empty == null ? null : empty.colour());
        if (colour != null && (settings.byColour() || way == Tracing.Way.COLOUR)) {
            return parts(
                    new Smoothed(new Plane(colour.image())), mixing(colours, colour::of, gamma, Mixing.LINEAR), share);
        }
        Difference signal = new Difference(
                grey, empty == null ? Lighting.estimated(grey) : Lighting.measured(grey, new Plane(empty.greys())));
        Mixing.ColourSignal brightness =
                (x, y, red, green, blue) -> signal.ofGrey(x, y, (float) ColourContrast.luma(red, green, blue));
        Smoothed smooth = new Smoothed(signal);
        if (colour != null && colour.showsMore(smooth, Math.max(FAINT, THRESHOLD * contrast(smooth, LEAST_CONTRAST)))) {
            GrayF32 both = colour.image();
            both.forEachPixel((x, y, hue) -> both.unsafe_set(x, y, both(signal.at(x, y), hue)));
            Mixing.ColourSignal either = (x, y, red, green, blue) ->
                    both((float) brightness.of(x, y, red, green, blue), colour.of(x, y, red, green, blue));
            return parts(new Smoothed(new Plane(both)), mixing(colours, either, gamma, Mixing.LINEAR), share);
        }
        float white = photo.encoding().whiteOfCurve(grey.highest());
        Mixing greys = gamma.equals(Gamma.LINEAR) ? Mixing.LINEAR : Mixing.ofGreys(signal, gamma, white);
        // Colours are kept in 8 bits, which leaves too few of a sensor that fills only some of 16.
        return parts(smooth, mixing(white < 1 ? null : colours, brightness, gamma, greys), share);
    }

    private static float both(float brightness, float hue) {
        float bright = Math.max(0, brightness);
        return (float) Math.sqrt(bright * bright + hue * hue);
    }

    private static Mixing mixing(@Nullable GrayF32 colours, Mixing.ColourSignal signal, Gamma gamma, Mixing greys) {
        return colours == null || gamma.equals(Gamma.LINEAR) ? greys : Mixing.ofColours(colours, signal, gamma, greys);
    }

    private static LevelLines parts(Smoothed smooth, Mixing mixing, float share) {
        Field signal = smooth.source;
        double noise = noise(signal);
        float contrast = contrast(smooth, (float) Math.max(LEAST_CONTRAST, 3 * noise));
        if (contrast == 0) {
            return new LevelLines(new BitMask(signal.tiles.width, signal.tiles.height), signal::at);
        }
        return EdgeLevels.settle(
                share * contrast < 5 * noise ? smooth : signal, smooth, share * contrast, (float) noise, mixing);
    }

    /** The parts are on the other side of the level than most of the photo's edge. */
    private static LevelLines atLevel(Plane grey, float level) {
        double[] edge = PixelStatistics.border(grey.image, Lighting.INSET);
        Field heights = grey.from(level, PixelStatistics.median(edge) > level ? -1 : 1);
        return new LevelLines(heights.above(0), heights::at);
    }

    /** The standard deviation, from the differences between pixels two apart. */
    private static double noise(Field signal) {
        int[] columns = PixelStatistics.spread(signal.tiles.width);
        double[] changes = new double[columns.length * columns.length];
        int count = 0;
        for (int y : PixelStatistics.spread(signal.tiles.height)) {
            for (int x : columns) {
                changes[count++] = Math.abs(signal.at(x, y)
                        - signal.at(x < 2 ? Math.min(x + 2, signal.tiles.width - 1) : x - 2, y));
            }
        }
        return 1.05 * PixelStatistics.median(changes);
    }

    /** The upper quartile of what stands out, which neither a shadow nor a glint moves; 0 when nothing does. */
    private static float contrast(Smoothed smooth, float least) {
        Field signal = smooth.source;
        Tiles tiles = signal.tiles;
        float perBin = BINS / Math.max(signal.highest(), least);
        int[] histogram = new int[BINS + 1];
        for (int tile = 0; tile < tiles.count; tile++) {
            float low = signal.least[tile];
            float high = signal.most[tile];
            if (high > least && low > EVEN * high) {
                histogram[(int) (perBin * (low + high) / 2)] += tiles.columns(tile) * tiles.rows(tile);
            } else if (high > least) {
                float[] values = smooth.window(tile);
                for (int y = 0, rows = tiles.rows(tile), columns = tiles.columns(tile); y < rows; y++) {
                    for (int x = y % SAMPLED; x < columns; x += SAMPLED) {
                        histogram[Math.max(0, (int) (perBin * values[Tiles.place(x, y)]))] += SAMPLED;
                    }
                }
            }
        }
        int bin = BINS;
        while (bin > 0 && histogram[bin] == 0) {
            bin--;
        }
        int from = Math.max((int) Math.ceil(perBin * least), bin / 4);
        if (bin < from) {
            return 0;
        }
        long count = Arrays.stream(histogram, from, bin + 1).asLongStream().sum();
        for (long above = histogram[bin]; above < count / 4; above += histogram[bin]) {
            bin--;
        }
        return bin / perBin;
    }
}
