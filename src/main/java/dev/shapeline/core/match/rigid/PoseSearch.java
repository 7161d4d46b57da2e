package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Inspection.Depth;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.Icp;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.RigidFeatures;
import dev.shapeline.core.match.fit.SizeRange;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The search for the best pose of one entry on one query. It keeps the best inspection so far; for one thread. Lengths
 * are in radii of gyration. The thresholds were set by trial on the three sets of docs/method/limits.md, to lose no part
 * that a fit from every start finds.
 */
final class PoseSearch {
    /** How far off a start may be that comes from the signatures, from a stretch, and from turning a fitted pose. */
    private static final double SIGNATURE_REACH = 0.12;

    private static final double STRETCH_REACH = 0.05;
    private static final double TURN_REACH = 0.02;

    /** Starts fitted in each hand, among those whose gap is within this factor of the least. */
    private static final int TURNS_A_HAND = 3;

    private static final double LIKELY_TURN = 1.3;

    /** A shape that is nearly symmetric has more turns than its signature can rank. They are tried while this share fits. */
    private static final int TURNS_IF_NEAR = 16;

    private static final double NEARLY_ALL = 0.95;

    /** Signatures of the same part differ by about this much from sampling alone. */
    static final double GAP_NOISE = 0.004;

    /** Rounds of ICP on the rough, the close and the dense samples. */
    private static final int ROUGH_ROUNDS = 10;

    private static final int CLOSE_ROUNDS = 4;
    private static final int DENSE_ROUNDS = 6;
    private static final int DENSE_SAMPLES = 2048;

    /** A close fit starts this many mean gaps wide. */
    private static final double CLOSE_REACH = 5;

    /** A dense fit has not been seen to save a part that is more tolerances off than this. */
    private static final double NEAR_MISS = 2;

    /** The share of the entry that must be found for a pose to be worth ranking, and of both to measure it in full. */
    static final double HOPEFUL = 0.5;

    private static final double WORTH_MEASURING = 0.6;

    /** Two rough poses whose distances are within this factor may differ in a feature that neither has seen. */
    private static final double ROUGH_DOUBT = 1.3;

    /** A mirrored pose must be this much better, in distance or in gap, or a symmetric part would flip at random. */
    private static final double MIRRORED_DISTANCE = 0.85;

    private static final double MIRRORED_GAP = 0.95;

    /** The scan of a round entry's unresolved teeth: 2 degrees each way is a whole pitch of the coarsest such. */
    private static final int MESH_STEPS = 8;

    private static final double MESH_STEP_DEG = 0.25;

    /** The share of the boundary that a steadier fit leaves out, from so many places, unless this much coincides already. */
    private static final double LEFT_OUT = 0.4;

    private static final int LEFT_OUT_STARTS = 8;
    static final double STEADY_ENOUGH = 0.9;

    final RigidEntry entry;

    /** The entry's distance by the spectrum, or 0 when it was found another way. */
    double listedAt;

    private final Workpiece query;
    private final RigidFeatures features;
    private final Function<RigidEntry, Template> templates;

    /** From the query's units to the entry's, where their sizes count and the part has the entry's own; otherwise NaN. */
    private final double trueScale;

    private @Nullable Rotations rotations;
    private @Nullable Template template;
    private @Nullable Inspection best;
    private boolean fitted;

    PoseSearch(
            Workpiece query,
            RigidFeatures features,
            RigidEntry entry,
            Function<RigidEntry, Template> templates,
            boolean sized) {
        this.query = query;
        this.features = features;
        this.entry = entry;
        this.templates = templates;
        trueScale = sized ? query.size.over(entry.features.size) : Double.NaN;
    }

    /** The gap of the signatures at the best rotation, and of the sizes: a cheap guess at how well the entry fits. */
    double gap() {
        double scale = allowedScale(1);
        double sizeGap = RigidFeatures.SIZE_WEIGHT * 2 * (scale - 1) / (scale + 1);
        return Math.sqrt(rotations().gap() * rotations().gap() + sizeGap * sizeGap);
    }

    /** What the signatures' bands alone suggest of the distance that a fit would find. */
    double guessedDistance() {
        return Inspection.distanceOfEvenGap(query, features.bandsTo(entry.features));
    }

    boolean fitted() {
        return fitted;
    }

    boolean hasPose() {
        return best != null;
    }

    /** The best pose so far, of which there must be one. */
    Inspection best() {
        return requireNonNull(best);
    }

    /** Where no pose has been tried, takes the most likely one as it stands. */
    Inspection estimate() {
        if (best == null) {
            best = inspect(atAllowedScale(rotations().best(prefersMirrored())), Depth.ROUGH);
        }
        return best;
    }

    /** Fits from each likely rotation. A mirrored pose stands only if no plain one passes. */
    Inspection fit() {
        if (!fitted) {
            fitted = true;
            boolean flipped = prefersMirrored();
            double limit = LIKELY_TURN * rotations().gap() + GAP_NOISE;
            Inspection found = fitTurns(flipped, limit);
            if (!found.passes()
                    && (flipped || !isHopeful(found) || template().symmetry().reflection == null || !isPlainlyOff())) {
                fitTurns(!flipped, limit);
            }
            if (best().passes() && best().mirrored()) {
                fitTurns(false, limit + 2 * best().tolerance);
            }
            if (best().passes() && best().mirrored()) {
                template().halfRoll().ifPresent(roll -> fitFrom(best().pose.then(roll), TURN_REACH));
            }
        }
        return best();
    }

    /** Fits in the plain hand alone, and measures the result. */
    Inspection fitPlain() {
        fitTurns(false, Double.POSITIVE_INFINITY);
        return finish();
    }

    /** Fits again from a pose that was found on another template of the entry, and measures the result in full. */
    Inspection refit(Similarity pose) {
        return closeLook(inspect(pose, Depth.ROUGH));
    }

    /** Fits from a pose that lays a stretch of the query on the entry, unless that is the pose already found. */
    void fitFrom(Similarity start) {
        if (!hasTried(start)) {
            fitFrom(unflipped(start), STRETCH_REACH);
        }
    }

    private Inspection fitFrom(Similarity start, double reach) {
        Inspection rough = inspect(refine(query.rough, atAllowedScale(start), reach, ROUGH_ROUNDS), Depth.ROUGH);
        keep(rough.mayPass() ? closeLook(rough) : rough);
        return best();
    }

    /**
     * The pose turned about the entry's centre to where the signatures agree best. A large flaw moves the query's own
     * centroid, and on a round outline that hides the teeth or the hole which tell its rotations apart.
     */
    Similarity turnedAboutCentre(Similarity pose) {
        Similarity sized = atAllowedScale(pose);
        Rotations again = new Rotations(new PolarSignature(query.boundary, sized), entry.features.signature);
        return sized.then(again.best(again.gap(true) < MIRRORED_GAP * again.gap(false)));
    }

    /** Tries {@link #turnedAboutCentre} on the best pose. */
    void refitAboutCentre() {
        Similarity turned = unflipped(turnedAboutCentre(best().pose));
        if (!hasTried(turned)) {
            fitFrom(turned, TURN_REACH);
        }
    }

    /** Measures the best pose in both directions. */
    Inspection measureBothWays() {
        best = bothWays(best());
        return best;
    }

    /** Measures the best pose in full, unless it is so far off that nothing could turn on the last digit. */
    Inspection finish() {
        if (best().depth != Depth.FULL) {
            boolean near = best().forwards.share() > WORTH_MEASURING && best().found() > WORTH_MEASURING;
            best = near ? closeLook(best()) : bothWays(best());
        }
        return best();
    }

    /**
     * The best pose, moved so that the most of the boundary coincides exactly. A least-squares fit shares a bent lead's
     * error with the body; a fit that leaves the lead out does not, so each stretch is left out in turn.
     */
    Inspection onSteadyPart() {
        Inspection found = finish();
        Inspection steadiest = found;
        double most = found.exactShare();
        int[] all = query.close;
        for (int i = 0; i < LEFT_OUT_STARTS && most < STEADY_ENOUGH && isHopeful(found); i++) {
            int from = i * all.length / LEFT_OUT_STARTS;
            int[] kept = IntStream.range(0, (int) (all.length * (1 - LEFT_OUT)))
                    .map(k -> all[(from + k) % all.length])
                    .toArray();
            Inspection other = inspect(refine(kept, found.pose, TURN_REACH + STRETCH_REACH, ROUGH_ROUNDS), Depth.ROUGH);
            double share = other.exactShare();
            steadiest = share > most ? other : steadiest;
            most = Math.max(most, share);
        }
        return steadiest.depth == Depth.ROUGH ? steadiest.at(Depth.FULL) : steadiest;
    }

    /** The capped mean gap of a pose as it stands, from a few samples: cheaper than a fit, and nearly as telling. */
    double roughDistance(Similarity pose) {
        return inspect(atAllowedScale(pose), Depth.ROUGH).distance;
    }

    private boolean hasTried(Similarity pose) {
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
        Similarity reflection = pose.mirrored() ? template().symmetry().reflection : null;
        return reflection == null ? pose : pose.then(reflection);
    }

    private Inspection fitTurns(boolean flipped, double limit) {
        Similarity tried = null;
        int count = 0;
        for (Rotations.Turn turn : rotations().turns(flipped, limit, TURNS_IF_NEAR)) {
            if (++count > TURNS_A_HAND && (best().passes() || best().forwards.share() < NEARLY_ALL)) {
                break;
            }
            if (tried == null || !isHopeful(best()) || !isSettledBy(tried, turn.move())) {
                if (entry.traits.hasUnresolvedTeeth()) {
                    fitFrom(meshed(turn.move()), TURN_REACH);
                } else {
                    fitFrom(turn.move(), SIGNATURE_REACH);
                }
                tried = turn.move();
            }
        }
        return estimate();
    }

    /** Whether a turn can do no better than one that the entry's symmetry makes its equal. Zones need not be symmetric. */
    private boolean isSettledBy(Similarity tried, Similarity turn) {
        return template().symmetry().equates(tried, turn)
                && (best().passes() || (!template().hasLoosePlaces() && isPlainlyOff()));
    }

    /** Whether the best pose is farther off than the entry's own want of symmetry could make it. */
    private boolean isPlainlyOff() {
        return best().max * best().pose.scale() > NEAR_MISS * template().symmetry().slack;
    }

    private Inspection closeLook(Inspection rough) {
        int[] steady = template().steady(query.boundary, query.close, rough.pose);
        if (steady.length < query.close.length) {
            // The rough fit has followed what varies, so the steady places may be as far off as a turn leaves them.
            return inspect(refine(steady, rough.pose, TURN_REACH + STRETCH_REACH, ROUGH_ROUNDS), Depth.FULL);
        }
        double reach = CLOSE_REACH * rough.forwards.meanWithin();
        Inspection close = inspect(refine(query.close, rough.pose, reach, CLOSE_ROUNDS), Depth.FULL);
        if (close.passes()
                || !close.holesAgree()
                || close.max > NEAR_MISS * close.tolerance
                || close.deviation().max() > NEAR_MISS * close.limit()) {
            return close;
        }
        // A near miss may be a small feature that the samples passed over, or that was weighed as a flaw.
        int[] samples = query.boundary.spread(DENSE_SAMPLES, 0);
        Inspection closer = inspect(refine(samples, close.pose, 2 * close.max, DENSE_ROUNDS), Depth.FULL);
        return closer.passes() ? closer : close;
    }

    /** Teeth too fine for the signature leave a round entry's rotation open within their pitch, so this scans it. */
    private Similarity meshed(Similarity turn) {
        return IntStream.rangeClosed(-MESH_STEPS, MESH_STEPS)
                .mapToObj(step -> turn.then(Similarity.of(1, step * MESH_STEP_DEG, 0, 0, false)))
                .min(Comparator.comparingDouble(this::roughDistance))
                .orElseThrow();
    }

    private void keep(Inspection found) {
        if (best == null) {
            best = found;
            return;
        }
        boolean close =
                !found.passes() && !best.passes() && isHopeful(found) && found.distance < ROUGH_DOUBT * best.distance;
        Inspection rival = close ? bothWays(found) : found;
        if (isBetter(rival, close ? measureBothWays() : best)) {
            best = rival;
        }
    }

    private static boolean isBetter(Inspection one, Inspection other) {
        if (one.passes() != other.passes()) {
            return one.passes();
        }
        if (one.mirrored() == other.mirrored()) {
            return one.distance < other.distance;
        }
        if (one.passes()) {
            return !one.mirrored();
        }
        return one.mirrored()
                ? one.distance < MIRRORED_DISTANCE * other.distance
                : MIRRORED_DISTANCE * one.distance <= other.distance;
    }

    private static boolean isHopeful(Inspection inspection) {
        return inspection.found() > HOPEFUL;
    }

    private static Inspection bothWays(Inspection inspection) {
        return inspection.depth == Depth.ROUGH ? inspection.at(Depth.FAIR) : inspection;
    }

    private Inspection inspect(Similarity pose, Depth depth) {
        return new Inspection(query, template(), pose, depth);
    }

    private Similarity refine(int[] samples, Similarity start, double reach, int rounds) {
        query.budget.spend((long) samples.length * rounds);
        boolean free = Double.isNaN(trueScale) || !entry.sizes.equals(SizeRange.OWN);
        Similarity pose = Icp.refine(query.boundary, samples, template(), start, free, reach, rounds);
        return !free || allowedScale(pose.scale()) == pose.scale()
                ? pose
                : Icp.refine(query.boundary, samples, template(), atAllowedScale(pose), false, reach, rounds);
    }

    private boolean prefersMirrored() {
        return rotations().gap(false) > LIKELY_TURN * rotations().gap(true) + GAP_NOISE;
    }

    /** The nearest scale at which the query has a size that the entry stands for. */
    private double allowedScale(double scale) {
        return Double.isNaN(trueScale)
                ? scale
                : Math.max(trueScale / entry.sizes.most(), Math.min(trueScale / entry.sizes.least(), scale));
    }

    private Similarity atAllowedScale(Similarity pose) {
        double factor = allowedScale(pose.scale()) / pose.scale();
        return new Similarity(factor * pose.a(), factor * pose.b(), pose.tx(), pose.ty(), pose.mirrored());
    }

    private Rotations rotations() {
        rotations = rotations == null ? new Rotations(features.signature, entry.features.signature) : rotations;
        return rotations;
    }

    private Template template() {
        template = template == null ? templates.apply(entry) : template;
        return template;
    }
}
