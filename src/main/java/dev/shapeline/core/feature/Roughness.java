package dev.shapeline.core.feature;

import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.support.Quantile;
import java.util.Arrays;

/**
 * The noise that a trace really has, as the side of a pixel whose staircase would be as noisy. A photo that is traced to a
 * fraction of a pixel has far less than its pixels suggest.
 */
public final class Roughness {
    /** Of a pixel. Two sharp photos of one part differ by up to twice this, however smooth each is. */
    private static final double LEAST = 1.0 / 6;

    /** Of a pixel. A part that is rougher than this, where its entry is not, may have teeth or a knurl that it should not. */
    private static final double ROUGHEST_QUERY = 0.4;

    /** Corners and teeth may take up all but this share of a boundary. */
    private static final double SMOOTHEST = 0.3;

    /** An estimate of how many times that share's waver a pixel is. Ragged real photos reach a whole pixel by it. */
    private static final double PIXEL_IN_WAVERS = 14;

    /** An outline with longer edges on average, in pixels, has been thinned, and its smoothness tells nothing. */
    private static final double THINNED = 2;

    private static final int MOST_READINGS = 256;

    private Roughness() {}

    /** In the boundary's units. {@code grain} is the side of its pixel, and 0 for a drawing. */
    public static double ofEntry(Shape shape, Boundary boundary, double grain) {
        return of(shape, boundary, grain, grain);
    }

    /** The same for a part that is to be judged. */
    public static double ofQuery(Shape shape, Boundary boundary, double grain) {
        return of(shape, boundary, grain, ROUGHEST_QUERY * grain);
    }

    private static double of(Shape shape, Boundary boundary, double grain, double most) {
        int n = boundary.ringStart[1];
        if (shape.grid() == null
                || !boundary.traced()
                || boundary.inset > 0
                || boundary.rings.get(0).perimeter()
                        > THINNED * grain * shape.outline().size()) {
            return grain;
        }
        double[] wavers = new double[Math.min(n, MOST_READINGS)];
        Arrays.setAll(wavers, k -> {
            int i = k * n / wavers.length;
            return Math.abs(bulge(boundary, i + 1) - (bulge(boundary, i) + bulge(boundary, i + 2)) / 2);
        });
        return Math.max(LEAST * grain, Math.min(most, PIXEL_IN_WAVERS * Quantile.of(wavers, SMOOTHEST)));
    }

    /** How far the sample after one lies beside the chord of its neighbours. */
    private static double bulge(Boundary boundary, int before) {
        int n = boundary.ringStart[1];
        int a = before % n;
        int b = (before + 1) % n;
        int c = (before + 2) % n;
        double dx = boundary.x[c] - boundary.x[a];
        double dy = boundary.y[c] - boundary.y[a];
        return ((boundary.x[b] - boundary.x[a]) * dy - (boundary.y[b] - boundary.y[a]) * dx)
                / (Math.sqrt(dx * dx + dy * dy) + Double.MIN_NORMAL);
    }
}
