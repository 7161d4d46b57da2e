package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.Arrays;
import java.util.List;
import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;

/**
 * How the image differs from the entry at one part: the affine map that lays the part best on its first candidate.
 *
 * @param place the part's centre in the image
 * @param scale the logarithm of its size over the entry's: in mm when {@code sized}, and else in each one's units
 * @param stretch half the logarithm of the longer axis over the shorter, as a vector at twice the longer one's bearing
 * @param misfit what the map leaves unexplained, as a root mean square in the entry's radii
 * @param allowed the part's tolerance, in the entry's radii
 */
record Distortion(Point place, Pose pose, boolean sized, double scale, Point stretch, double misfit, double allowed) {
    private static final int SAMPLES = 192;
    private static final int STEPS = 24;
    /** Holds still what an outline leaves free, such as the turn of a washer. */
    private static final double DAMPING = 1e-4;
    /** A point counts for half at this many times the median distance, so that a chip does not pass for a stretch. */
    private static final double OUTLYING = 3;

    /** Null for an answer without a pose and a tolerance. */
    static @Nullable Distortion of(Observation seen) {
        Fit fit = seen.answer().fit();
        Shape entry = seen.entry();
        if (fit == null || fit.tolerance() == null || entry == null) {
            return null;
        }
        Shape query = seen.camera() == null ? seen.query() : seen.camera().correct(seen.query());
        Silhouette taught = Silhouette.of(entry);
        Silhouette found = Silhouette.of(query);
        double entryRadius = radius(taught);
        double queryRadius = radius(found);
        // Both are centred and of one area, and the entry is turned as the part lies. What is left is in the image's
        // axes.
        Ring model = unit(taught)
                .moved(Similarity.of(
                        1, fit.pose().rotationDeg(), 0, 0, fit.pose().mirrored()));
        EdgeIndex.Cursor cursor = EdgeIndex.of(List.of(model.signedArea() < 0 ? model.reversed() : model), false)
                .cursor();
        Ring points = unit(found).resample(SAMPLES);
        double inset = found.grid().inset() / queryRadius - taught.grid().inset() / entryRadius;
        double[] map = {1, 0, 0, 0, 1, 0};
        double misfit = 0;
        for (int step = 0; step < STEPS; step++) {
            misfit = improve(map, points, cursor, inset);
        }
        double xx = map[0] * map[0] + map[3] * map[3];
        double yy = map[1] * map[1] + map[4] * map[4];
        double xy = map[0] * map[1] + map[3] * map[4];
        double uneven = Math.hypot(xx - yy, 2 * xy);
        double stretch = uneven == 0 ? 0 : StrictMath.log((xx + yy + uneven) / (xx + yy - uneven)) / (4 * uneven);
        double entryUnit = requireNonNullElse(entry.mmPerUnit(), 1.0);
        double units = entry.mmPerUnit() != null && query.mmPerUnit() != null ? query.mmPerUnit() / entryUnit : 1;
        double scale = StrictMath.log(units * queryRadius / entryRadius) - StrictMath.log(xx * yy - xy * xy) / 4;
        return new Distortion(
                seen.query().outline().centroid(),
                fit.pose(),
                fit.sizeChecked(),
                scale,
                new Point(stretch * (yy - xx), -2 * stretch * xy),
                Double.isFinite(scale + stretch) ? misfit : Double.POSITIVE_INFINITY,
                fit.tolerance() / entryUnit / entryRadius);
    }

    /** One weighted point-to-line step on the rows of an affine map. It returns the misfit before it. */
    private static double improve(double[] map, Ring points, EdgeIndex.Cursor cursor, double inset) {
        double[][] rows = new double[SAMPLES][];
        double[] gaps = new double[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            double x = points.x(i);
            double y = points.y(i);
            cursor.settle(map[0] * x + map[1] * y + map[2], map[3] * x + map[4] * y + map[5]);
            gaps[i] = cursor.distance + inset;
            rows[i] = new double[] {
                cursor.normalX * x,
                cursor.normalX * y,
                cursor.normalX,
                cursor.normalY * x,
                cursor.normalY * y,
                cursor.normalY
            };
        }
        double far = OUTLYING * Optics.median(Arrays.stream(gaps).map(Math::abs)) + Double.MIN_NORMAL;
        double misfit = Math.sqrt(Arrays.stream(gaps).map(gap -> gap * gap).sum() / SAMPLES);
        for (int i = 0; i < SAMPLES; i++) {
            double weight = 1 / Math.hypot(1, gaps[i] / far);
            double[] row = rows[i];
            Arrays.setAll(row, k -> weight * row[k]);
            gaps[i] *= weight;
        }
        SimpleMatrix slopes = new SimpleMatrix(rows);
        SimpleMatrix change = slopes.transpose()
                .mult(slopes)
                .plus(SimpleMatrix.identity(map.length).scale(DAMPING * SAMPLES))
                .solve(slopes.transpose().mult(new SimpleMatrix(gaps)));
        Arrays.setAll(map, k -> map[k] - change.get(k));
        return misfit;
    }

    private static double radius(Silhouette shape) {
        return Math.sqrt(shape.outline().signedArea() / Math.PI);
    }

    private static Ring unit(Silhouette shape) {
        Point centre = shape.outline().centroid();
        double scale = 1 / radius(shape);
        return shape.outline().moved(new Similarity(scale, 0, -scale * centre.x(), -scale * centre.y(), false));
    }
}
