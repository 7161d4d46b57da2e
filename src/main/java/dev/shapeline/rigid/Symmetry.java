package dev.shapeline.rigid;

import dev.shapeline.geometry.Ring;
import dev.shapeline.geometry.Silhouette;
import dev.shapeline.geometry.Similarity;

/** Finds a shape's order of rotational symmetry, holes included, by turning it onto itself. */
public final class Symmetry {
    private static final int HIGHEST_ORDER = 200;

    /** A drawing is exact but for the chords that stand for its arcs. */
    private static final double DRAWING_SLACK = 0.004;

    private static final Similarity[] TURNS = new Similarity[HIGHEST_ORDER + 1];

    static {
        for (int order = 1; order <= HIGHEST_ORDER; order++) {
            TURNS[order] = Similarity.of(1, 360.0 / order, 0, 0, false);
        }
    }

    private final Boundary boundary;
    private final Edges.Cursor cursor;
    private final int[] samples;
    private final double slack;

    /** The sample that last spoiled a turn, which is likely to spoil the next. */
    private int spoiler;

    private Symmetry(Boundary boundary, double tolerance) {
        this.boundary = boundary;
        cursor = boundary.edges().cursor();
        samples = boundary.spread(4096, Tolerances.dust(boundary, Tolerances.DUST_SHARE_OF_ENTRY, tolerance));
        slack = isMeasured(boundary) ? tolerance : Math.min(tolerance, DRAWING_SLACK * boundary.diameter());
    }

    /** The order at the default tolerance: 1 for none, 6 for a nut, and 0 for a shape that is round. */
    public static int order(Silhouette silhouette) {
        Boundary boundary = new Boundary(silhouette);
        return order(boundary, Tolerances.standard(boundary.diameter(), boundary.pixel));
    }

    static int order(Boundary boundary, double tolerance) {
        Symmetry test = new Symmetry(boundary, tolerance);
        if (test.holds(199) && test.holds(128)) {
            return 0;
        }
        // The order is the product of the highest power of each prime that holds.
        int order = 1;
        for (int prime = 2; prime * order <= HIGHEST_ORDER; prime++) {
            while (isPrime(prime) && prime * order <= HIGHEST_ORDER && test.holds(prime * order)) {
                order *= prime;
            }
        }
        return order;
    }

    /** Tries the step and its doublings: a small step alone would pass for any shape. */
    private boolean holds(int order) {
        Similarity turn = TURNS[order];
        for (int steps = 1; steps < order; steps *= 2) {
            turn = steps == 1 ? turn : turn.then(turn);
            if (!mapsOntoItself(turn)) {
                return false;
            }
        }
        return true;
    }

    private boolean mapsOntoItself(Similarity turn) {
        for (int step = 0; step < samples.length; step++) {
            int k = (spoiler + step) % samples.length;
            double x = boundary.x[samples[k]];
            double y = boundary.y[samples[k]];
            cursor.find(turn.x(x, y), turn.y(x, y), slack);
            if (Math.abs(cursor.distance) > slack) {
                spoiler = k;
                return false;
            }
        }
        return true;
    }

    /** A camera's outline is traced on a grid, or wavers from left to right at many of its vertices. */
    private static boolean isMeasured(Boundary boundary) {
        Ring ring = boundary.rings.get(0);
        int wavers = 0;
        double lastTurn = 0;
        for (int i = 2; i < ring.size(); i++) {
            double turn = (ring.x(i - 1) - ring.x(i - 2)) * (ring.y(i) - ring.y(i - 1))
                    - (ring.y(i - 1) - ring.y(i - 2)) * (ring.x(i) - ring.x(i - 1));
            wavers += turn * lastTurn < 0 ? 1 : 0;
            lastTurn = turn;
        }
        return boundary.traced() || (wavers >= 24 && 20 * wavers > 11 * ring.size());
    }

    private static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return true;
    }
}
