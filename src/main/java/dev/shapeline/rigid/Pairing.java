package dev.shapeline.rigid;

import dev.shapeline.geometry.Similarity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The search for the best pose of one entry on one query. It keeps the best trial so far; for one thread. */
final class Pairing {
    /** How far off a pose from the signatures or from an arc may be. */
    private static final double REACH = 0.15;

    private static final int TURNS_A_HAND = 3;

    /** Signatures of the same part differ by about this much from sampling alone. */
    static final double GAP_NOISE = 0.004;

    final Entry entry;
    private final Subject query;

    /** From the query's units to the entry's, where both are calibrated; otherwise NaN. */
    private final double fixedScale;

    private @Nullable Rotations rotations;
    private @Nullable Trial best;
    private boolean fitted;

    Pairing(Subject query, Entry entry, boolean ignoreSize) {
        this.query = query;
        this.entry = entry;
        fixedScale = ignoreSize ? Double.NaN : query.size / entry.size;
    }

    /** The gap of the signatures at the best rotation, and of the sizes: a cheap guess at how well the entry fits. */
    double gap() {
        double sizeGap = scaleFree() ? 0 : Shortlist.SIZE_WEIGHT * 2 * (fixedScale - 1) / (fixedScale + 1);
        return Math.sqrt(rotations().gap() * rotations().gap() + sizeGap * sizeGap);
    }

    boolean fitted() {
        return fitted;
    }

    @Nullable
    Trial bestSoFar() {
        return best;
    }

    /** The best trial so far or, with none yet, a rough measure of the most likely pose as it stands. */
    Trial trial() {
        if (best == null) {
            boolean flipped = prefersMirrored();
            Similarity turn = rotations()
                    .turns(flipped, Double.POSITIVE_INFINITY, 1)
                    .get(0)
                    .move();
            best = new Trial(query, entry, withFixedScale(turn), true);
        }
        return best;
    }

    /** Fits from each likely rotation until one passes. A mirrored pose stands only if no plain one passes. */
    Trial fit() {
        if (!fitted) {
            fitted = true;
            boolean flipped = prefersMirrored();
            double limit = 1.3 * rotations().gap() + GAP_NOISE;
            Trial found = fitTurns(flipped, limit);
            if (!found.passes()) {
                fitTurns(!flipped, limit);
            }
            if (trial().passes() && trial().mirrored()) {
                fitTurns(false, limit + 2 * trial().tolerance);
            }
        }
        return trial();
    }

    /** Fits from a pose found elsewhere. */
    Trial fitFrom(Similarity start) {
        Trial rough = new Trial(query, entry, refine(query.rough, withFixedScale(start), REACH, 10), true);
        keep(rough.mayPass() ? closeLook(rough) : rough);
        return trial();
    }

    /**
     * Looks for the rotation again about the entry's centre as the best pose places it. A flaw moves the query's own
     * centroid, and on a symmetric outline that can hide the hole which tells the rotations apart.
     */
    void refitAboutCentre() {
        Similarity pose = trial().pose;
        Rotations again = new Rotations(new PolarSignature(query.boundary, pose), entry.signature);
        double limit = 1.05 * again.gap() + GAP_NOISE;
        for (boolean flipped : new boolean[] {false, true}) {
            for (Rotations.Turn turn : again.turns(flipped, limit, 1)) {
                if (!trial().passes() && (flipped || turn.move().a() < 0.999)) {
                    fitFrom(pose.then(turn.move()));
                }
            }
        }
    }

    /** The best trial, measured in full. */
    Trial finish() {
        Trial trial = trial();
        if (trial.rough) {
            trial = closeLook(trial);
            best = trial;
        }
        return trial;
    }

    private Trial fitTurns(boolean flipped, double limit) {
        List<Rotations.Turn> turns = rotations().turns(flipped, limit, TURNS_A_HAND);
        for (Rotations.Turn turn : turns) {
            Trial found = fitFrom(turn.move());
            if (found.passes() && (flipped || !found.mirrored())) {
                break;
            }
        }
        return trial();
    }

    private Trial closeLook(Trial rough) {
        boolean near = rough.backwards.share() > 0.5;
        return new Trial(query, entry, near ? refine(query.close, rough.pose, 0, 4) : rough.pose, false);
    }

    private Similarity refine(int[] samples, Similarity start, double reach, int rounds) {
        return Icp.refine(query.boundary, samples, entry.template().boundary, start, scaleFree(), reach, rounds);
    }

    private void keep(Trial trial) {
        if (best == null || isBetter(trial, best)) {
            best = trial;
        }
    }

    private static boolean isBetter(Trial trial, Trial other) {
        if (trial.passes() != other.passes()) {
            return trial.passes();
        }
        if (trial.mirrored() == other.mirrored()) {
            return trial.distance < other.distance;
        }
        if (trial.passes()) {
            return !trial.mirrored();
        }
        // Where neither passes, the mirrored pose has to be clearly the better, or a symmetric part would flip at
        // random.
        return trial.mirrored() ? trial.distance < 0.85 * other.distance : 0.85 * trial.distance <= other.distance;
    }

    private boolean prefersMirrored() {
        return rotations().gap(false) > 1.3 * rotations().gap(true) + GAP_NOISE;
    }

    private boolean scaleFree() {
        return Double.isNaN(fixedScale);
    }

    private Similarity withFixedScale(Similarity pose) {
        double factor = scaleFree() ? 1 : fixedScale / pose.scale();
        return new Similarity(factor * pose.a(), factor * pose.b(), pose.tx(), pose.ty(), pose.mirrored());
    }

    private Rotations rotations() {
        if (rotations == null) {
            rotations = new Rotations(query.signature, entry.signature);
        }
        return rotations;
    }
}
