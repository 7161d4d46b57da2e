package dev.shapeline.core.descriptor;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Outline and holes as a few weighted points, for kernel PCA over all boundaries. Each point stands for a stretch: it
 * has the stretch's length as its weight, and its mean and variance. With the variance in the kernel, 32 cells see what
 * about 64 plain samples do, and hardly depend on where a ring starts.
 */
final class BoundaryCells {
    /** Points that a cell's mean and variance are taken from. Eight ranked the generated parts no better. */
    private static final int SAMPLES = 4;

    /** Makes a straight cell's distance from itself a third of its length, which is the mean over its pairs of points. */
    private static final double VARIANCE_WEIGHT = 2.0 / 3;

    /** Fewer cells would give a round hole a direction. */
    private static final int FEWEST_ON_HOLE = 3;

    /** Holes shorter than a cell are pooled in squares, this many to the diameter, so a sieve costs no more. */
    private static final int SQUARES = 6;

    /** For each cell, the sums of w, wx, wy and w(x² + y²). */
    private final List<double[]> cells = new ArrayList<>();

    /** Takes at least {@code count} cells. */
    BoundaryCells(Boundary boundary, int count) {
        double step = boundary.length / count;
        Map<Long, double[]> squares = new TreeMap<>();
        Ring outline = boundary.trueEdge(0);
        // The squares turn with the shape.
        Similarity toSquares = new Similarity(outline.x(0), outline.y(0), 0, 0, false).inverse();
        double perSquare = SQUARES / boundary.diameter() / toSquares.scale();
        for (int r = 1; r < boundary.rings.size(); r++) {
            Ring hole = boundary.trueEdge(r);
            double[] along = hole.lengthsAlong();
            double length = along[hole.size()];
            if (length >= step) {
                divide(hole, along, Math.max(FEWEST_ON_HOLE, (int) Math.round(length / step)));
                continue;
            }
            Ring points = hole.resample(2 * SAMPLES, along);
            Point at = toSquares.apply(points.point(0));
            long square = (Math.round(at.x() * perSquare) << Integer.SIZE) + Math.round(at.y() * perSquare);
            double[] cell = squares.computeIfAbsent(square, key -> new double[4]);
            for (int i = 0; i < points.size(); i++) {
                add(cell, points, i, length / points.size());
            }
        }
        double[] along = outline.lengthsAlong();
        double length = along[outline.size()];
        divide(outline, along, Math.max((int) Math.round(length / step), Math.max(count / 2, count - cells.size())));
        squares.values().stream().filter(cell -> cell[0] > 0).forEach(cells::add);
    }

    /** The triangular kernel between the cells, centred and scaled by their weights: √w K √w. */
    double[][] gram(double exponent) {
        int n = cells.size();
        double total = cells.stream().mapToDouble(cell -> cell[0]).sum();
        double[] x = new double[n];
        double[] y = new double[n];
        double[] spread = new double[n];
        double[] weight = new double[n];
        for (int i = 0; i < n; i++) {
            double[] cell = cells.get(i);
            weight[i] = cell[0] / total;
            x[i] = cell[1] / cell[0];
            y[i] = cell[2] / cell[0];
            spread[i] = VARIANCE_WEIGHT * Math.max(0, cell[3] / cell[0] - x[i] * x[i] - y[i] * y[i]);
        }
        double[][] matrix = new double[n][n];
        double[] means = new double[n];
        double mean = 0;
        for (int i = 0; i < n; i++) {
            double[] row = matrix[i];
            for (int j = 0; j < n; j++) {
                row[j] = Math.sqrt(
                        (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]) + (spread[i] + spread[j]));
            }
            for (int j = 0; exponent != 1 && j < n; j++) {
                row[j] = StrictMath.pow(row[j], exponent);
            }
            means[i] = Vectors.dot(row, weight);
            mean += weight[i] * means[i];
        }
        Arrays.setAll(weight, i -> Math.sqrt(weight[i]));
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                matrix[i][j] = ((means[i] + means[j]) - mean - matrix[i][j]) * (weight[i] * weight[j]);
            }
        }
        return matrix;
    }

    private void divide(Ring ring, double[] along, int count) {
        Ring points = ring.resample(SAMPLES * count, along);
        double weight = along[ring.size()] / points.size();
        for (int i = 0; i < points.size(); i++) {
            if (i % SAMPLES == 0) {
                cells.add(new double[4]);
            }
            add(cells.get(cells.size() - 1), points, i, weight);
        }
    }

    private static void add(double[] cell, Ring points, int i, double weight) {
        cell[0] += weight;
        cell[1] += weight * points.x(i);
        cell[2] += weight * points.y(i);
        cell[3] += weight * (points.x(i) * points.x(i) + points.y(i) * points.y(i));
    }
}
