package dev.shapeline.input.photo;

import boofcv.alg.filter.binary.GThresholdImageOps;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** What a photo would show without its parts. */
final class Lighting {
    /** Past the dark lines that some sensors leave along the edge. */
    static final int INSET = 4;

    private static final int ROUNDS = 8;
    /** A round that changes fewer than this share of the grid's pixels, and hardly their spread, is the last. */
    private static final double SETTLED = 0.002;

    private static final int[] POWERS_OF_X = {0, 1, 0, 2, 1, 0};

    /** The rim begins this share of the photo's size from its centre. */
    private static final double RIM = 0.45;

    /** A fit to some pixels of the grid, and their median distance from it. */
    private final class Surface {
        final int[] pixels;
        final double[] terms;
        final double spread;

        Surface(int[] pixels) {
            this.pixels = pixels;
            terms = fit(pixels);
            double[] misses = new double[pixels.length];
            for (int k = 0; k < misses.length; k++) {
                misses[k] = miss(pixels[k]);
            }
            spread = PixelStatistics.median(misses);
        }

        double miss(int i) {
            return Math.abs(values[i] - Quadratic.height(terms, xs[i], ys[i]));
        }
    }

    /** The pixels of a grid, with x and y from -0.5 to 0.5. */
    private final double[] xs;

    private final double[] ys;
    private final double[] values;

    private Lighting(Greys photo) {
        int[] columns = PixelStatistics.spread(photo.width);
        int[] rows = PixelStatistics.spread(photo.height);
        xs = new double[columns.length * rows.length];
        ys = new double[xs.length];
        values = new double[xs.length];
        int i = 0;
        for (int y : rows) {
            for (int x : columns) {
                xs[i] = (double) x / photo.width - 0.5;
                ys[i] = (double) y / photo.height - 0.5;
                values[i++] = photo.at(x, y);
            }
        }
    }

    /** The photo of the empty scene, brought to this photo's exposure. */
    static Field measured(Plane photo, Plane empty) {
        double now = PixelStatistics.median(PixelStatistics.border(photo.image, INSET));
        double then = PixelStatistics.median(PixelStatistics.border(empty.image, INSET));
        // The ratio of two blacks is noise.
        double lit = Math.max(empty.highest(), photo.highest()) / 1000;
        return empty.from(0, then > lit && now > photo.highest() / 8 ? (float) (now / then) : 1);
    }

    /** A quadratic surface, fitted to the pixels that are like those along the edge. */
    static Field estimated(Plane photo) {
        return new Lighting(photo.image).surface(photo);
    }

    private Field surface(Plane photo) {
        float least = photo.lowest();
        float most = photo.highest();
        double split = split(photo, least, most);
        boolean darkScene = edgeIsBelow(photo.image, split);
        int[] alike = where(i -> (values[i] < split) == darkScene);
        int[] scene = alike.length == 0 ? where(i -> true) : alike;
        Surface whole = grown(scene, (most - least) / 100);
        // Beside a dark part, a large pale one passes for background. It does not reach the rim.
        int[] rim = Arrays.stream(scene)
                .filter(i -> Math.abs(xs[i]) > RIM || Math.abs(ys[i]) > RIM)
                .toArray();
        Surface fromRim = rim.length == 0 ? whole : grown(rim, (most - least) / 100);
        Surface best = fromRim.spread < whole.spread / 2 && 2 * fromRim.pixels.length > scene.length ? fromRim : whole;
        // Under a large part the surface is a guess, so it stays within what was seen.
        var seen = Arrays.stream(best.pixels).mapToDouble(i -> values[i]).summaryStatistics();
        return new Quadratic(photo.tiles, best.terms, (float) seen.getMin(), (float) seen.getMax());
    }

    /** Otsu's threshold. */
    private static double split(Plane photo, float least, float most) {
        int[] histogram = new int[256];
        float perBin = 255 / Math.max(most - least, Float.MIN_NORMAL * 256);
        for (float value : photo.lattice) {
            histogram[(int) (perBin * (value - least))]++;
        }
        return least
                + (GThresholdImageOps.computeOtsu(histogram, 256, photo.lattice.length) + 1) * (most - least) / 255;
    }

    /** Fits, and fits again to those of the grid's pixels that lie close, until nearly the same ones do. */
    private Surface grown(int[] start, double leastLimit) {
        Surface surface = new Surface(start);
        boolean settled = false;
        for (int round = 0; round < ROUNDS && !settled; round++) {
            Surface before = surface;
            double limit = Math.max(4 * before.spread, leastLimit);
            surface = new Surface(where(i -> before.miss(i) <= limit));
            settled = Math.abs(surface.pixels.length - before.pixels.length) <= SETTLED * values.length
                    && Math.abs(surface.spread - before.spread) <= 10 * SETTLED * limit;
        }
        return surface;
    }

    private int[] where(IntPredicate test) {
        int[] chosen = new int[values.length];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            chosen[count] = i;
            count += test.test(i) ? 1 : 0;
        }
        return Arrays.copyOf(chosen, count);
    }

    /** By the outermost pixels when they agree, as around a tight crop; else by those a little further in. */
    private static boolean edgeIsBelow(Greys photo, double level) {
        double share = shareBelow(PixelStatistics.border(photo, 0), level);
        return (share < 0.02 || share > 0.98 ? share : shareBelow(PixelStatistics.border(photo, INSET), level)) > 0.5;
    }

    private static double shareBelow(double[] edge, double level) {
        return (double) Arrays.stream(edge).filter(value -> value < level).count() / edge.length;
    }

    /** Least squares. The pixels of one row share their y, so only powers of x are summed for each pixel. */
    private double[] fit(int[] pixels) {
        DMatrixRMaj normal = new DMatrixRMaj(6, 6);
        DMatrixRMaj moments = new DMatrixRMaj(6, 1);
        for (int k = 0; k < pixels.length; ) {
            double y = ys[pixels[k]];
            double[] sums = new double[5];
            double[] weighted = new double[3];
            for (; k < pixels.length && ys[pixels[k]] == y; k++) {
                double x = xs[pixels[k]];
                double value = values[pixels[k]];
                sums[0]++;
                sums[1] += x;
                sums[2] += x * x;
                sums[3] += x * x * x;
                sums[4] += x * x * x * x;
                weighted[0] += value;
                weighted[1] += value * x;
                weighted[2] += value * x * x;
            }
            double[] ofY = {1, 1, y, 1, y, y * y};
            for (int i = 0; i < 6; i++) {
                moments.add(i, 0, ofY[i] * weighted[POWERS_OF_X[i]]);
                for (int j = 0; j < 6; j++) {
                    normal.add(i, j, ofY[i] * ofY[j] * sums[POWERS_OF_X[i] + POWERS_OF_X[j]]);
                }
            }
        }
        // A slight pull towards a level surface keeps the system solvable whatever the pixels.
        for (int i = 1; i < 6; i++) {
            normal.add(i, i, 1e-5 * pixels.length);
        }
        DMatrixRMaj surface = new DMatrixRMaj(6, 1);
        CommonOps_DDRM.solve(normal, moments, surface);
        return surface.getData();
    }
}
