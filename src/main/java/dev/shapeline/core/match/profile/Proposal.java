package dev.shapeline.core.match.profile;

import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Placement;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measurement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a profile makes of a query. {@link #answer} turns it into a verdict, the same way for every profile.
 *
 * @param first the entry that decides, in its pose, inspected in both directions
 * @param frame the first candidate: that entry, or the sample that has its label's frame
 * @param links the profile's own correspondences, or none for nearest points
 * @param rigid whether the part is held to a tolerance even where the entry states none
 * @param unlike why the query is not that part at all, unless it passes the inspection
 * @param rival another label that fits about as well
 */
public record Proposal(
        Inspection first,
        Template frame,
        List<Correspondence> links,
        boolean rigid,
        @Nullable Unlike unlike,
        @Nullable String rival,
        List<Candidate> candidates,
        @Nullable Candidate runnerUp) {

    /**
     * Why a query is not the part that is nearest.
     *
     * @param recognisable whether it is still so near that it counts as that part, out of tolerance
     */
    public record Unlike(Cause cause, String reason, boolean recognisable) {
        public Unlike(Cause cause, String reason) {
            this(cause, reason, false);
        }
    }

    /** For a profile that gives the pose of the entry that decides. */
    public Proposal(
            Inspection first,
            List<Correspondence> links,
            boolean rigid,
            @Nullable Unlike unlike,
            @Nullable String rival,
            List<Candidate> candidates,
            @Nullable Candidate runnerUp) {
        this(first, first.template, links, rigid, unlike, rival, candidates, runnerUp);
    }

    /** The answer when the query has turned out to be several parts. */
    public Answer answer(Heap heap) {
        return refusal(Verdict.UNKNOWN, Cause.TOUCHING, heap.reason()).of(heap);
    }

    public Answer answer() {
        if (!first.query.size.unit().goesWith(first.template.size.unit())) {
            return refusal(Verdict.UNKNOWN, Cause.NO_SCALE, Reasons.noScale(first.query, first.template));
        }
        boolean flawed = isLimited() && !first.passes();
        Unlike doubt = isLimited() && !flawed ? null : unlike;
        if (doubt != null && !doubt.recognisable()) {
            return refusal(Verdict.UNKNOWN, doubt.cause(), doubt.reason());
        }
        if (rival != null) {
            return refusal(
                    Verdict.AMBIGUOUS,
                    Cause.RIVAL,
                    "fits " + first.label() + " and " + rival + " about equally well: sort it by hand, and "
                            + (rigid ? "run gallery check" : "teach more samples of both"));
        }
        if (first.isTurnedAway()) {
            return refusal(Verdict.UNKNOWN, Cause.FLIPPED, Reasons.flipped(first));
        }
        List<Flaw> flaws = flawed ? first.flaws() : List.of();
        List<Measurement> measurements = first.measurements();
        List<Measurement> failed =
                measurements.stream().filter(one -> !one.ok()).toList();
        Fit fit = Placement.of(first, frame, links, isLimited(), flaws, measurements);
        if (doubt != null) {
            return answer(Verdict.OUT_OF_TOLERANCE, first.label(), doubt.cause(), doubt.reason(), fit);
        }
        if (flawed) {
            return answer(
                    Verdict.OUT_OF_TOLERANCE,
                    first.label(),
                    first.holesAgree() ? Cause.FLAW : Cause.HOLES,
                    Reasons.flaws(first, flaws),
                    fit);
        }
        String inZone = isLimited() ? null : Reasons.beyondZone(first);
        if (inZone != null) {
            return answer(Verdict.OUT_OF_TOLERANCE, first.label(), Cause.FLAW, inZone, fit);
        }
        if (first.template.escapesChecks()) {
            return answer(Verdict.OUT_OF_TOLERANCE, first.label(), Cause.MEASURE, Reasons.ungauged(first), fit);
        }
        return failed.isEmpty()
                ? answer(Verdict.MATCHED, first.label(), null, null, fit)
                : answer(Verdict.OUT_OF_TOLERANCE, first.label(), Cause.MEASURE, Reasons.measures(first, failed), fit);
    }

    /** Whether the query has the first entry's shape, whatever may still turn it away. */
    public boolean fits() {
        return isLimited() ? first.passes() : unlike == null;
    }

    /** Whether the query is not even the first entry with a flaw, or at another size. */
    public boolean isOfNothing() {
        return !fits() && unlike != null && unlike.cause() != Cause.WRONG_SIZE;
    }

    private boolean isLimited() {
        return rigid || first.template.statesTolerance();
    }

    private Answer refusal(Verdict verdict, Cause cause, String reason) {
        return answer(
                verdict, null, cause, reason, Placement.of(first, frame, links, isLimited(), List.of(), List.of()));
    }

    private Answer answer(
            Verdict verdict, @Nullable String label, @Nullable Cause cause, @Nullable String reason, Fit fit) {
        return new Answer(
                first.query.specimen.id(), verdict, label, cause, reason, candidates, runnerUp, fit, Answer.ALGORITHM);
    }
}
