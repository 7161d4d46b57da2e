package dev.shapeline.core.match.answer;

import dev.shapeline.core.inspect.Fit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The decision on one query. Equal queries, galleries and settings give equal answers.
 *
 * @param label set for MATCHED and OUT_OF_TOLERANCE
 * @param reason set unless MATCHED
 * @param candidates best first
 * @param runnerUp the best entry whose label is not the first candidate's
 * @param fit of the first candidate
 */
public record Answer(
        String id,
        Verdict verdict,
        @Nullable String label,
        @Nullable String reason,
        List<Candidate> candidates,
        @Nullable Candidate runnerUp,
        @Nullable Fit fit) {

    /** An answer that names no candidate. */
    public static Answer refusal(String id, Verdict verdict, String reason) {
        return new Answer(id, verdict, null, reason, List.of(), null, null);
    }
}
