package dev.shapeline.input.calibrate;

import boofcv.alg.geo.h.HomographyDirectLinearTransform;
import boofcv.struct.geo.AssociatedPair;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.input.source.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Fits one lens, and a homography for each view, by Levenberg and Marquardt's method on the errors in pixels. Unlike Zhang's
 * method it needs no focal length, so one view is enough, and views need not be tilted. The first view is the belt.
 */
final class BundleAdjustment {
    private static final int HOMOGRAPHY = 8;

    /** The parameters that one view depends on: the lens's, and then its own. */
    private static final int OWN = LensModel.TERMS + HOMOGRAPHY;

    /** The noise of a point in pixels, where there are too few to show it; and how many equations that guess counts for. */
    private static final double USUAL_NOISE = 0.3;

    private static final int GUESS_WEIGHT = 2;
    private static final int MOST_STEPS = 60;
    private static final double NUDGE = 1e-6;

    private final LensModel model;
    private final List<View> views;
    private final List<Homography> normalising;
    private final double noise;
    private final double[] parameters;
    private final DMatrixRMaj covariance;

    BundleAdjustment(LensModel model, List<View> views) {
        this.model = model;
        this.views = views;
        this.normalising =
                views.stream().map(view -> View.normalising(view.places())).toList();
        double[] start = new double[LensModel.TERMS + HOMOGRAPHY * views.size()];
        for (int view = 0; view < views.size(); view++) {
            System.arraycopy(firstGuess(view), 0, start, index(view, LensModel.TERMS), HOMOGRAPHY);
        }
        // The noise sets how much the lens's usual spreads count, and only a first fit shows it.
        double[] first = minimised(start, USUAL_NOISE);
        int spare = Math.max(
                0,
                2 * views.stream().mapToInt(View::size).sum()
                        - start.length
                        + (model.known() == null ? 0 : LensModel.TERMS));
        this.noise = Math.sqrt((cost(first, 0) + GUESS_WEIGHT * USUAL_NOISE * USUAL_NOISE) / (spare + GUESS_WEIGHT));
        this.parameters = minimised(first, noise);
        this.covariance = normalEquations(parameters, noise, new DMatrixRMaj(start.length, 1));
        CommonOps_DDRM.invert(covariance);
        CommonOps_DDRM.scale(noise * noise, covariance);
    }

    Lens lens() {
        return model.lens(parameters);
    }

    /** From the ideal pixels to the first view's places. */
    Homography homography() {
        return projection(own(parameters, 0), 0).inverse();
    }

    /** The standard deviation of one coordinate of a point, in pixels. */
    double noise() {
        return noise;
    }

    /** The sum of the squared errors, and of the penalties for an unusual lens. */
    double cost() {
        return cost(parameters, USUAL_NOISE);
    }

    /** By how many pixels the fit misses each point of a view. */
    double[] errors(int view) {
        return errors(view, views.get(view));
    }

    /** The same for any points on that view's plane. */
    double[] errors(int view, View points) {
        double[] seen = seen(own(parameters, view), view, points.places());
        return IntStream.range(0, points.size())
                .mapToDouble(i -> points.pixels().get(i).distance(new Point(seen[2 * i], seen[2 * i + 1])))
                .toArray();
    }

    /** The expected error, in pixels, at a place on the first view's plane. */
    double uncertainty(Point place) {
        double[][] slopes = slopes(own(parameters, 0), 0, List.of(place));
        double variance = 0;
        for (int i = 0; i < OWN; i++) {
            for (int j = 0; j < OWN; j++) {
                variance += covariance.get(i, j) * (slopes[i][0] * slopes[j][0] + slopes[i][1] * slopes[j][1]);
            }
        }
        return Math.sqrt(variance);
    }

    private double[] firstGuess(int view) {
        Homography fromPixels = model.toPixels().inverse();
        Lens lens = model.lens(new double[LensModel.TERMS]);
        List<AssociatedPair> pairs = new ArrayList<>();
        for (int i = 0; i < views.get(view).size(); i++) {
            Point from = normalising.get(view).apply(views.get(view).places().get(i));
            Point to = fromPixels.apply(lens.undistort(views.get(view).pixels().get(i)));
            pairs.add(new AssociatedPair(from.x(), from.y(), to.x(), to.y()));
        }
        DMatrixRMaj matrix = new DMatrixRMaj(3, 3);
        if (pairs.stream().anyMatch(pair -> pair.p2.isNaN())
                || !new HomographyDirectLinearTransform(true).process(pairs, matrix)
                || !(Math.abs(matrix.get(2, 2)) > 0)) {
            throw new InputException(
                    views.get(view).name() + ": no view of a plane through this lens gives these points");
        }
        CommonOps_DDRM.divide(matrix, matrix.get(2, 2));
        return matrix.getData();
    }

    private double[] minimised(double[] start, double sigma) {
        double[] best = start;
        double least = cost(best, sigma);
        double damping = 1e-6;
        for (int step = 0; step < MOST_STEPS; step++) {
            DMatrixRMaj gradient = new DMatrixRMaj(best.length, 1);
            DMatrixRMaj normal = normalEquations(best, sigma, gradient);
            for (int i = 0; i < best.length; i++) {
                normal.set(i, i, normal.get(i, i) * (1 + damping));
            }
            DMatrixRMaj change = new DMatrixRMaj(best.length, 1);
            boolean solved = CommonOps_DDRM.solve(normal, gradient, change)
                    && Double.isFinite(CommonOps_DDRM.elementSum(change));
            double[] next = best.clone();
            Arrays.setAll(next, i -> next[i] + change.get(i));
            double cost = solved ? cost(next, sigma) : Double.NaN;
            boolean settled = Math.abs(least - cost) <= 1e-7 * least + 1e-12;
            if (cost < least) {
                best = next;
                least = cost;
                damping /= 10;
            } else {
                damping *= 10;
            }
            if (settled) {
                break;
            }
        }
        return best;
    }

    private double cost(double[] at, double sigma) {
        double sum = 0;
        for (int view = 0; view < views.size(); view++) {
            sum += Arrays.stream(misses(own(at, view), view))
                    .map(miss -> miss * miss)
                    .sum();
        }
        for (int term = 0; term < LensModel.TERMS; term++) {
            sum += Math.pow(at[term] * sigma / model.spread(term), 2);
        }
        return sum;
    }

    /** Returns the left side, and adds the right to {@code gradient}. */
    private DMatrixRMaj normalEquations(double[] at, double sigma, DMatrixRMaj gradient) {
        DMatrixRMaj normal = new DMatrixRMaj(at.length, at.length);
        for (int view = 0; view < views.size(); view++) {
            double[] misses = misses(own(at, view), view);
            double[][] slopes = slopes(own(at, view), view, views.get(view).places());
            for (int i = 0; i < OWN; i++) {
                gradient.add(index(view, i), 0, dot(slopes[i], misses));
                for (int j = 0; j < OWN; j++) {
                    normal.add(index(view, i), index(view, j), dot(slopes[i], slopes[j]));
                }
            }
        }
        for (int term = 0; term < LensModel.TERMS; term++) {
            double weight = Math.pow(sigma / model.spread(term), 2);
            normal.add(term, term, weight);
            gradient.add(term, 0, -weight * at[term]);
        }
        return normal;
    }

    /** For each of a view's parameters, how it moves each coordinate. */
    private double[][] slopes(double[] own, int view, List<Point> places) {
        double[] base = seen(own, view, places);
        double[][] slopes = new double[OWN][];
        for (int i = 0; i < OWN; i++) {
            double[] nudged = own.clone();
            nudged[i] += NUDGE;
            double[] moved = seen(nudged, view, places);
            Arrays.setAll(moved, k -> (moved[k] - base[k]) / NUDGE);
            slopes[i] = moved;
        }
        return slopes;
    }

    private double[] misses(double[] own, int view) {
        double[] misses = seen(own, view, views.get(view).places());
        List<Point> pixels = views.get(view).pixels();
        Arrays.setAll(
                misses,
                k -> (k % 2 == 0 ? pixels.get(k / 2).x() : pixels.get(k / 2).y()) - misses[k]);
        return misses;
    }

    private double[] seen(double[] own, int view, List<Point> places) {
        Lens lens = model.lens(own);
        Homography projection = projection(own, view);
        double[] xy = new double[2 * places.size()];
        for (int i = 0; i < places.size(); i++) {
            Point pixel = lens.distort(projection.apply(places.get(i)));
            xy[2 * i] = pixel.x();
            xy[2 * i + 1] = pixel.y();
        }
        return xy;
    }

    private Homography projection(double[] own, int view) {
        double[] rows = Arrays.copyOfRange(own, LensModel.TERMS, OWN + 1);
        rows[HOMOGRAPHY] = 1;
        return normalising.get(view).then(new Homography(rows)).then(model.toPixels());
    }

    private static double[] own(double[] all, int view) {
        return IntStream.range(0, OWN).mapToDouble(i -> all[index(view, i)]).toArray();
    }

    private static int index(int view, int own) {
        return own < LensModel.TERMS ? own : own + HOMOGRAPHY * view;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
