package dev.shapeline.input.photo;

import boofcv.struct.image.GrayF32;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far each pixel's colour is from the belt's. The belt in a shadow or in stronger light counts as the same. */
final class ColourContrast {
    /** Below this brightness, a belt's own colour is mostly noise. */
    private static final double BLACK = 0.05;

    /** Contrast is a share of the belt's brightness, but of no less than this. */
    private static final double DIM = 0.4;

    /** A clear colour: pale brass on white paper has about 0.12, and red on green over 1. */
    private static final float CLEAR = 0.15f;

    /** JPEG and lenses spread colour up to this many pixels past an edge. */
    private static final int FRINGE = 3;

    /** Fewer pixels are dust. */
    private static final int LEAST_PIXELS = 40;

    private final GrayF32 colour;
    private final @Nullable GrayF32 empty;
    private final int usual;

    /** {@code empty}: the colours of the empty scene; without them, the belt has the colour along the photo's edge. */
    ColourContrast(GrayF32 colour, @Nullable GrayF32 empty) {
        this.colour = colour;
        this.empty = empty;
        double[] edge = PixelStatistics.border(Greys.of(colour), Lighting.INSET);
        int belt = 0;
        for (int shift : new int[] {16, 8, 0}) {
            belt |= (int) PixelStatistics.median(Arrays.stream(edge)
                            .map(rgb -> ((int) rgb >> shift) & 0xff)
                            .toArray())
                    << shift;
        }
        usual = belt;
    }

    GrayF32 image() {
        GrayF32 contrast = colour.createSameShape();
        for (int i = 0; i < contrast.data.length; i++) {
            contrast.data[i] = at(i);
        }
        return contrast;
    }

    /** Whether some area has a clear colour, but stands out by less than {@code faint} in brightness. */
    boolean showsMore(Field brightness, float faint) {
        IntPredicate hidden = i -> at(i) > CLEAR && brightness.at(i % colour.width, i / colour.width) < faint;
        int rows = FRINGE * colour.width;
        IntPredicate amongHidden = i -> hidden.test(i)
                && hidden.test(i - FRINGE)
                && hidden.test(i + FRINGE)
                && hidden.test(i - rows)
                && hidden.test(i + rows);
        int stride = PixelStatistics.stride(Greys.of(colour));
        boolean any = false;
        for (int y = FRINGE; y < colour.height - FRINGE; y++) {
            for (int x = PixelStatistics.firstInRow(y, stride); x < colour.width && !any; x += stride) {
                any = amongHidden.test(y * colour.width + x);
            }
        }
        return any
                && IntStream.range(rows, colour.data.length - rows)
                                .filter(amongHidden)
                                .limit(LEAST_PIXELS)
                                .count()
                        == LEAST_PIXELS;
    }

    private float at(int i) {
        int pixel = (int) colour.data[i];
        return of(i, pixel >> 16, (pixel >> 8) & 0xff, pixel & 0xff);
    }

    /** What the contrast would be at a pixel of this colour, each channel from 0 to 255. */
    float of(int x, int y, double red, double green, double blue) {
        return of(y * colour.width + x, red, green, blue);
    }

    private float of(int i, double red, double green, double blue) {
        int belt = empty == null ? usual : (int) empty.data[i];
        double light = luma(belt >> 16, (belt >> 8) & 0xff, belt & 0xff);
        double grey = luma(red, green, blue);
        double exposure = (grey * light + BLACK * BLACK) / (light * light + BLACK * BLACK);
        double redder = excess(red, grey) - exposure * excess(belt >> 16, light);
        double bluer = excess(blue, grey) - exposure * excess(belt & 0xff, light);
        return (float) (Math.sqrt((redder * redder + bluer * bluer) / 2) / Math.max(light, DIM));
    }

    /** The brightness from 0 to 1, of channels from 0 to 255. */
    static double luma(double red, double green, double blue) {
        return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
    }

    /** What one channel has beyond the grey of the same brightness. */
    private static double excess(double channel, double luma) {
        return channel / 255 - luma;
    }
}
