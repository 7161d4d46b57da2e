package dev.shapeline.core.inspect;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.geometry.Boundary;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import org.jspecify.annotations.Nullable;

/** Finds a shape's order of rotational symmetry, holes included, by turning it onto itself. */
public final class Symmetry {
    private static final int HIGHEST_ORDER = 200;

    /** A drawing is exact but for the chords that stand for its arcs. */
    static final double DRAWING_SLACK = 0.004;

    private static final int SAMPLES = 4096;

    /** The polar relief that noise alone gives a round part, in tolerances. */
    private static final double NOISE_RELIEF = 0.2;

    /** The share of its relief that may break a symmetry: nuts 50 pixels across keep their order of 6 with it. */
    private static final double BROKEN_RELIEF = 0.7;

    /** Starts this near end in the same fit. */
    private static final double SAME_TURN_DEG = 2;

    /** Independent noise changes the side of the turn at two vertices in three, and a gear's teeth at one in two. */
    private static final double WAVERING = 0.55;

    private static final int FEWEST_WAVERS = 24;

    private static final Similarity[] TURNS = new Similarity[HIGHEST_ORDER + 1];

    static {
        for (int order = 1; order <= HIGHEST_ORDER; order++) {
            TURNS[order] = Similarity.of(1, 360.0 / order, 0, 0, false);
        }
    }

    /** 1 for none, 6 for a nut, and 0 for a shape that is round. */
    public final int order;

    /** The reflection that maps the shape onto itself, or null when it has a hand. */
    public final @Nullable Similarity reflection;

    Symmetry(Template entry) {
        double tolerance = entry.tolerance(0);
        PolarSignature signature = new PolarSignature(entry.boundary, Similarity.IDENTITY);
        SelfTest test = new SelfTest(entry, signature, tolerance);
        order = test.order();
        Similarity flip = new Rotations(signature, signature).best(true);
        reflection = test.mapsOntoItself(flip, Math.min(test.slack, tolerance / 2)) ? flip : null;
    }

    /** Whether two turns of a query, in the same hand, lay it alike on this shape, to within a degree or two. */
    public boolean equates(Similarity one, Similarity other) {

        double period = 360.0 / Math.max(order, 1);
        return order == 0
                || Math.abs(Math.IEEEremainder(one.rotationDeg() - other.rotationDeg(), period)) < SAME_TURN_DEG;
    }

    private static final class SelfTest {
        private final Boundary boundary;
        private final EdgeIndex.Cursor cursor;
        private final int[] samples;
        private final double slack;
        private final PolarSignature signature;

        /**
         * How much of the outline's relief may break a symmetry. A small nut is within the tolerance of a circle at any
         * angle, yet fits itself far better at six of them.
         */
        private final double reliefAllowed;

        /** The sample that last spoiled a turn, which is likely to spoil the next. */
        private int spoiler;

        SelfTest(Template entry, PolarSignature signature, double tolerance) {
            this.signature = signature;
            boundary = entry.boundary;
            cursor = entry.edges.cursor();
            samples = boundary.spread(SAMPLES, Tolerances.dust(boundary, Tolerances.DUST_SHARE_OF_ENTRY, tolerance));
            slack = isMeasured(entry) ? tolerance : Math.min(tolerance, DRAWING_SLACK * boundary.diameter());
            reliefAllowed =
                    Math.max(NOISE_RELIEF * tolerance, BROKEN_RELIEF * signature.relief(PolarSignature.HARMONICS));
        }

        /** The order is the product of the highest power of each prime that holds. */
        int order() {
            if (holds(199) && holds(128)) {
                return 0;
            }
            int order = 1;
            for (int prime = 2; prime * order <= HIGHEST_ORDER; prime++) {
                while (isPrime(prime) && prime * order <= HIGHEST_ORDER && holds(prime * order)) {
                    order *= prime;
                }
            }
            return order;
        }

        /** Tries the step and its doublings: a small step alone would pass for any shape. */
        private boolean holds(int order) {
            if (signature.relief(order) > reliefAllowed) {
                return false;
            }
            Similarity turn = TURNS[order];
            for (int steps = 1; steps < order; steps *= 2) {
                turn = steps == 1 ? turn : turn.then(turn);
                if (!mapsOntoItself(turn, slack)) {
                    return false;
                }
            }
            return true;
        }

        boolean mapsOntoItself(Similarity turn, double within) {
            for (int step = 0; step < samples.length; step++) {
                int k = (spoiler + step) % samples.length;
                double x = turn.x(boundary.x[samples[k]], boundary.y[samples[k]]);
                double y = turn.y(boundary.x[samples[k]], boundary.y[samples[k]]);
                cursor.follow(x, y);
                if (Math.abs(cursor.distance) > within) {
                    cursor.settle(x, y);
                }
                if (Math.abs(cursor.distance) > within) {
                    spoiler = k;
                    return false;
                }
            }
            return true;
        }
    }

    /** A camera's outline is traced on a grid or, where its sender does not say, wavers from left to right at most vertices. */
    private static boolean isMeasured(Template entry) {
        Boundary boundary = entry.boundary;
        if (boundary.traced() || entry.specimen.shape().grid() != null) {
            return boundary.traced();
        }
        Ring ring = boundary.rings.get(0);
        int wavers = 0;
        double lastTurn = 0;
        for (int i = 2; i < ring.size(); i++) {
            double turn = (ring.x(i - 1) - ring.x(i - 2)) * (ring.y(i) - ring.y(i - 1))
                    - (ring.y(i - 1) - ring.y(i - 2)) * (ring.x(i) - ring.x(i - 1));
            wavers += turn * lastTurn < 0 ? 1 : 0;
            lastTurn = turn;
        }
        return wavers >= FEWEST_WAVERS && wavers > WAVERING * ring.size();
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
