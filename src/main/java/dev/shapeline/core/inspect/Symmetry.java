package dev.shapeline.core.inspect;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Limits;
import org.jspecify.annotations.Nullable;

/** Finds a shape's order of rotational symmetry, holes included, by turning it onto itself. */
public final class Symmetry {
    private static final int HIGHEST_ORDER = Limits.SYMMETRY;

    /** A drawing is exact but for the chords that stand for its arcs. */
    static final double DRAWING_SLACK = 0.004;

    private static final int SAMPLES = 4096;

    /** The polar relief that noise alone gives a round part, in slacks. */
    private static final double NOISE_RELIEF = 0.2;

    /** The share of its relief that may break a symmetry: nuts 50 pixels across keep their order of 6 with it. */
    private static final double BROKEN_RELIEF = 0.7;

    /** Starts this near end in the same fit. */
    private static final double SAME_TURN_DEG = 2;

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

    /** How far the shape may be from itself after a symmetric turn. No tolerance widens it. */
    public final double slack;

    /** {@code stated} is the order to take, instead of the one that is found. */
    Symmetry(Template entry, @Nullable Integer stated) {
        double diameter = entry.boundary.diameter();
        double noise = Math.max(
                Tolerances.PIXELS * entry.grain,
                Band.NOISE_PIXELS * entry.grain + Allowances.SHARE_OF_DIAMETER * diameter);
        double recognisable = Tolerances.percent(Tolerances.RECOGNISABLE_PERCENT, diameter, entry.boundary.pixel);
        double tolerance = Math.min(recognisable, entry.tolerance(0));
        slack = Math.min(tolerance, entry.grain > 0 ? noise : DRAWING_SLACK * diameter);
        PolarSignature signature = new PolarSignature(entry.boundary, Similarity.IDENTITY);
        SelfTest test = new SelfTest(entry, signature, slack);
        order = stated == null ? test.order() : stated;
        Similarity flip = new Rotations(signature, signature).best(true);
        reflection = test.mapsOntoItself(flip, Math.min(slack, tolerance / 2)) ? flip : null;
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

        SelfTest(Template entry, PolarSignature signature, double slack) {
            this.signature = signature;
            boundary = entry.boundary;
            cursor = entry.edges.cursor();
            samples = boundary.spread(SAMPLES, Tolerances.speck(boundary));
            this.slack = slack;
            reliefAllowed = Math.max(NOISE_RELIEF * slack, BROKEN_RELIEF * signature.relief(PolarSignature.HARMONICS));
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

    private static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return true;
    }
}
