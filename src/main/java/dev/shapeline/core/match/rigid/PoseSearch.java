package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.geometry.Similarity;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The search for the best pose of one entry on one query. It keeps the best trial so far; for one thread. */
final class PoseSearch {
    /** How far off a start may be that comes from the signatures, from a stretch, and from turning a fitted pose. */
    private static final double SIGNATURE_REACH = 0.12;

    private static final double STRETCH_REACH = 0.05;
    private static final double TURN_REACH = 0.02;

    private static final int TURNS_A_HAND = 3;

    /** Signatures of the same part differ by about this much from sampling alone. */
    static final double GAP_NOISE = 0.004;

    final RigidEntry entry;

    /** The entry's distance on the shortlist, or 0 when it was found another way. */
    double listedAt;

    private final Workpiece query;

    /** From the query's units to the entry's, where both are calibrated; otherwise NaN. */
    private final double fixedScale;

    private @Nullable Rotations rotations;
    private @Nullable Inspection best;
    private boolean fitted;

    PoseSearch(Workpiece query, RigidEntry entry, boolean ignoreSize) {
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
    Inspection bestSoFar() {
        return best;
    }

    /** The best trial so far or, with none yet, a rough measure of the most likely pose as it stands. */
    Inspection trial() {
        if (best == null) {
            Similarity turn = rotations().best(prefersMirrored());
            best = new Inspection(query, entry, withFixedScale(turn), Inspection.Depth.ROUGH);
        }
        return best;
    }

    /** Fits from each likely rotation until one passes. A mirrored pose stands only if no plain one passes. */
    Inspection fit() {
        if (!fitted) {
            fitted = true;
            boolean flipped = prefersMirrored();
            double limit = 1.3 * rotations().gap() + GAP_NOISE;
            Inspection found = fitTurns(flipped, limit);
            if (!found.passes() && (flipped || !isHopeful(found) || found.template.symmetry().reflection == null)) {
                fitTurns(!flipped, limit);
            }
            if (trial().passes() && trial().mirrored()) {
                fitTurns(false, limit + 2 * trial().tolerance);
            }
        }
        return trial();
    }

    /** Fits from a pose that lays a stretch of the query on the entry. */
    void fitFrom(Similarity start) {
        fitFrom(unflipped(start), STRETCH_REACH);
    }

    private Inspection fitFrom(Similarity start, double reach) {
        Inspection rough = new Inspection(query, entry, refine(query.rough, withFixedScale(start), reach, 10), Inspection.Depth.ROUGH);
        keep(rough.mayPass() ? closeLook(rough) : rough);
        return trial();
    }

    /**
     * The pose turned about the entry's centre to where the signatures agree best. A large flaw moves the query's own
     * centroid, and on a round outline that hides the teeth or the hole which tell its rotations apart.
     */
    Similarity turnedAboutCentre(Similarity pose) {
        Similarity sized = withFixedScale(pose);
        Rotations again = new Rotations(new PolarSignature(query.boundary, sized), entry.signature);
        boolean flip = again.gap(true) < 0.95 * again.gap(false);
        return sized.then(again.best(flip));
    }

    /** Tries {@link #turnedAboutCentre} on the best pose. */
    void refitAboutCentre() {
        Similarity turned = unflipped(turnedAboutCentre(trial().pose));
        if (!hasTried(turned)) {
            fitFrom(turned, TURN_REACH);
        }
    }

    /** The best trial, measured in both directions. */
    Inspection rank() {
        best = ranked(trial());
        return best;
    }

    private Inspection ranked(Inspection trial) {
        return trial.depth == Inspection.Depth.ROUGH ? new Inspection(query, entry, trial.pose, Inspection.Depth.FAIR) : trial;
    }

    /** The best trial, measured in full unless it is so far off that nothing could turn on the last digit. */
    Inspection finish() {
        if (trial().depth != Inspection.Depth.FULL) {
            best = trial().forwards.share() > 0.6 && trial().found() > 0.6 ? closeLook(trial()) : rank();
        }
        return trial();
    }

    /** The capped mean gap of a pose as it stands, from a few samples: cheaper than a fit, and nearly as telling. */
    double glance(Similarity pose) {
        return new Inspection(query, entry, withFixedScale(pose), Inspection.Depth.ROUGH).distance;
    }

    /** Whether a pose is the one already found. */
    boolean hasTried(Similarity pose) {
        if (best == null || best.mirrored() != pose.mirrored()) {
            return false;
        }
        Similarity found = best.pose;
        return Math.abs(found.a() - pose.a())
                        + Math.abs(found.b() - pose.b())
                        + Math.abs(found.tx() - pose.tx())
                        + Math.abs(found.ty() - pose.ty())
                < STRETCH_REACH;
    }

    /** The plain twin of a mirrored pose, where the entry is its own mirror image. */
    private Similarity unflipped(Similarity pose) {
        Similarity reflection = pose.mirrored() ? entry.template().symmetry().reflection : null;
        return reflection == null ? pose : pose.then(reflection);
    }

    private Inspection fitTurns(boolean flipped, double limit) {
        Similarity tried = null;
        for (Rotations.Turn turn : rotations().turns(flipped, limit, TURNS_A_HAND)) {
            if (tried == null
                    || !isHopeful(trial())
                    || !entry.template().symmetry().equates(tried, turn.move())) {
                Inspection found = entry.hasUnresolvedTeeth
                        ? fitFrom(meshed(turn.move()), TURN_REACH)
                        : fitFrom(turn.move(), SIGNATURE_REACH);
                if (found.passes() && (flipped || !found.mirrored())) {
                    break;
                }
                tried = turn.move();
            }
        }
        return trial();
    }

    /** Whether a trial is near enough to be worth finding the entry's symmetry for. */
    private static boolean isHopeful(Inspection trial) {
        return trial.found() > 0.5;
    }

    private Inspection closeLook(Inspection trial) {
        double reach = 5 * trial.forwards.meanWithin();
        Inspection close = new Inspection(query, entry, refine(query.close, trial.pose, reach, 4), Inspection.Depth.FULL);
        if (close.passes() || close.max > 2 * close.tolerance || !close.holesAgree()) {
            return close;
        }
        // A near miss may be a small feature that the samples passed over, or that was weighed as a flaw.
        int[] samples = query.boundary.spread(2048, 0);
        Inspection closer = new Inspection(query, entry, refine(samples, close.pose, 2 * close.max, 6), Inspection.Depth.FULL);
        return closer.passes() ? closer : close;
    }

    /** Teeth too fine for the signature leave a round entry's rotation open within their pitch, so this scans it. */
    private Similarity meshed(Similarity turn) {
        return IntStream.rangeClosed(-8, 8)
                .mapToObj(step -> turn.then(Similarity.of(1, step * 0.25, 0, 0, false)))
                .min(Comparator.comparingDouble(this::glance))
                .orElseThrow();
    }

    private Similarity refine(int[] samples, Similarity start, double reach, int rounds) {
        return Icp.refine(query.boundary, samples, entry.template(), start, scaleFree(), reach, rounds);
    }

    private void keep(Inspection trial) {
        if (best == null) {
            best = trial;
            return;
        }
        // Two rough trials this close may differ in a feature that neither has seen.
        boolean close = !trial.passes() && !best.passes() && isHopeful(trial) && trial.distance < 1.3 * best.distance;
        Inspection rival = close ? ranked(trial) : trial;
        if (isBetter(rival, close ? rank() : trial())) {
            best = rival;
        }
    }

    private static boolean isBetter(Inspection trial, Inspection other) {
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
