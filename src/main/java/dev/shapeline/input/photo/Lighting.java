package dev.shapeline.input.photo;

import boofcv.alg.filter.binary.GThresholdImageOps;
import boofcv.alg.misc.ImageStatistics;
import boofcv.alg.misc.PixelMath;
import boofcv.struct.image.GrayF32;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** What a photo would show without its parts. */
final class Lighting {
    /** Past the dark lines that some sensors leave along the edge. */
    static final int INSET = 4;

    private static final int ROUNDS = 8;

    /** The rim begins this share of the photo's size from its centre. */
    private static final double RIM = 0.45;

    /** A fit to some pixels, and their median distance from it. */
    private static final class Surface {
        final int[] pixels;
        final double[] terms;
        final double spread;

        Surface(GrayF32 photo, int[] pixels) {
            double[] fitted = fit(photo, pixels);
            this.pixels = pixels;
            this.terms = fitted;
            this.spread = PixelStatistics.median(Arrays.stream(pixels)
                    .mapToDouble(i -> miss(photo, fitted, i))
                    .toArray());
        }
    }

    private Lighting() {}

    /** The photo of the empty scene, brought to this photo's exposure. */
    static GrayF32 measured(GrayF32 photo, GrayF32 empty) {
        double[] now = PixelStatistics.border(photo, INSET);
        double[] then = PixelStatistics.border(empty, INSET);
        // The ratio of two blacks is noise.
        double lit = Math.max(ImageStatistics.max(empty), ImageStatistics.max(photo)) / 1000;
        double level = PixelStatistics.median(then);
        double gain = level > lit && PixelStatistics.median(now) > ImageStatistics.max(photo) / 8
                ? PixelStatistics.median(now) / level
                : 1;
        GrayF32 light = empty.createSameShape();
        PixelMath.multiply(empty, (float) gain, light);
        return light;
    }

    /** A quadratic surface, fitted to the pixels that are like those along the edge. */
    static GrayF32 estimated(GrayF32 photo) {
        GrayF32 light = photo.createSameShape();
        float least = ImageStatistics.min(photo);
        float most = ImageStatistics.max(photo);
        int[] histogram = new int[256];
        for (float value : photo.data) {
            histogram[(int) (255 * (value - least) / (most - least))]++;
        }
        double split =
                least + (GThresholdImageOps.computeOtsu(histogram, 256, photo.data.length) + 1) * (most - least) / 255;
        DoublePredicate dark = value -> value < split;
        boolean darkScene = dark.test(edgeLevel(photo, dark));
        int[] grid = PixelStatistics.grid(photo);
        int[] scene = Arrays.stream(grid)
                .filter(i -> dark.test(photo.data[i]) == darkScene)
                .toArray();
        if (scene.length == 0) {
            scene = grid;
        }
        Surface whole = grown(photo, grid, scene, (most - least) / 100);
        // Beside a dark part, a large pale one passes for background. It does not reach the rim.
        int[] rim = Arrays.stream(scene)
                .filter(i -> Math.max(Math.abs(x(photo, i)), Math.abs(y(photo, i))) > RIM)
                .toArray();
        Surface fromRim = rim.length == 0 ? whole : grown(photo, grid, rim, (most - least) / 100);
        Surface best = fromRim.spread < whole.spread / 2 && 2 * fromRim.pixels.length > scene.length ? fromRim : whole;
        // Under a large part the surface is a guess, so it stays within what was seen.
        var seen = Arrays.stream(best.pixels).mapToDouble(i -> photo.data[i]).summaryStatistics();
        for (int i = 0; i < light.data.length; i++) {
            light.data[i] = (float) Math.min(seen.getMax(), Math.max(seen.getMin(), height(photo, best.terms, i)));
        }
        return light;
    }

    /** Fits, and fits again to those of the grid's pixels that lie close. */
    private static Surface grown(GrayF32 photo, int[] grid, int[] start, double leastLimit) {
        Surface surface = new Surface(photo, start);
        for (int round = 0; round < ROUNDS; round++) {
            double[] terms = surface.terms;
            double limit = Math.max(4 * surface.spread, leastLimit);
            surface = new Surface(
                    photo,
                    Arrays.stream(grid)
                            .filter(i -> miss(photo, terms, i) <= limit)
                            .toArray());
        }
        return surface;
    }

    /** The outermost pixels when they agree, as around a tight crop; else those a little further in. */
    private static double edgeLevel(GrayF32 photo, DoublePredicate dark) {
        double[] edge = PixelStatistics.border(photo, 0);
        double share = (double) Arrays.stream(edge).filter(dark).count() / edge.length;
        return PixelStatistics.median(share < 0.02 || share > 0.98 ? edge : PixelStatistics.border(photo, INSET));
    }

    private static double[] fit(GrayF32 photo, int[] pixels) {
        double[][] normal = new double[6][6];
        double[] moments = new double[6];
        for (int pixel : pixels) {
            double x = x(photo, pixel);
            double y = y(photo, pixel);
            double[] terms = {1, x, y, x * x, x * y, y * y};
            for (int i = 0; i < 6; i++) {
                moments[i] += terms[i] * photo.data[pixel];
                for (int j = 0; j < 6; j++) {
                    normal[i][j] += terms[i] * terms[j];
                }
            }
        }
        // A slight pull towards a level surface keeps the system solvable whatever the pixels.
        for (int i = 1; i < 6; i++) {
            normal[i][i] += 1e-5 * pixels.length;
        }
        DMatrixRMaj surface = new DMatrixRMaj(6, 1);
        CommonOps_DDRM.solve(new DMatrixRMaj(normal), new DMatrixRMaj(moments), surface);
        return surface.getData();
    }

    private static double miss(GrayF32 photo, double[] surface, int pixel) {
        return Math.abs(photo.data[pixel] - height(photo, surface, pixel));
    }

    private static double height(GrayF32 photo, double[] surface, int pixel) {
        double x = x(photo, pixel);
        double y = y(photo, pixel);
        return surface[0] + x * (surface[1] + surface[3] * x + surface[4] * y) + y * (surface[2] + surface[5] * y);
    }

    private static double x(GrayF32 photo, int pixel) {
        return (double) (pixel % photo.width) / photo.width - 0.5;
    }

    private static double y(GrayF32 photo, int pixel) {
        return (double) Math.floorDiv(pixel, photo.width) / photo.height - 0.5;
    }
}
