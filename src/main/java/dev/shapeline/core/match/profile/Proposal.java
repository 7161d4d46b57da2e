package dev.shapeline.core.match.profile;

import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Placement;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a profile makes of a query. The pipeline turns it into a verdict.
 *
 * @param first the first candidate in its pose, inspected in both directions
 * @param links the profile's own correspondences, or none for nearest points
 * @param rigid whether the part is held to a tolerance even where the entry states none
 * @param unlike why the query is not that part at all, unless it passes the inspection
 * @param rival another label that fits about as well
 */
public record Proposal(
        Inspection first,
        List<Correspondence> links,
        boolean rigid,
        @Nullable Unlike unlike,
        @Nullable String rival,
        List<Candidate> candidates,
        @Nullable Candidate runnerUp) {

    /** Why a query is not the part that is nearest. */
    public record Unlike(Cause cause, String reason) {}

    /** The verdict, the same way for every profile. */
    public Answer answer() {
        boolean limited = rigid || first.template.statesTolerance();
        Fit fit = Placement.of(first, links, limited);
        if (unlike != null && !(limited && first.passes())) {
            return answer(Verdict.UNKNOWN, null, unlike.cause(), unlike.reason(), fit);
        }
        if (rival != null) {
            String reason = "fits " + first.label() + " and " + rival + " about equally well: sort it by hand, and "
                    + (rigid ? "run gallery check" : "teach more samples of both");
            return answer(Verdict.AMBIGUOUS, null, Cause.RIVAL, reason, fit);
        }
        if (first.isTurnedAway()) {
            return answer(Verdict.UNKNOWN, null, Cause.FLIPPED, Reasons.flipped(first), fit);
        }
        return limited && !first.passes()
                ? answer(
                        Verdict.OUT_OF_TOLERANCE,
                        first.label(),
                        first.holesAgree() ? Cause.FLAW : Cause.HOLES,
                        Reasons.flaw(first),
                        fit)
                : answer(Verdict.MATCHED, first.label(), null, null, fit);
    }

    private Answer answer(
            Verdict verdict, @Nullable String label, @Nullable Cause cause, @Nullable String reason, Fit fit) {
        return new Answer(
                first.query.specimen.id(), verdict, label, cause, reason, candidates, runnerUp, fit, Answer.ALGORITHM);
    }
}
