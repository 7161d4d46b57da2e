package dev.shapeline.core.teach;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a change does to a part whose answer it changes, the gravest first. On a line without a recipe, each label is a bin. */
public enum Effect {
    /** It is sorted before and after, to different places. */
    OTHER_BIN,
    /** It was recognised and turned away, for a flaw or a doubt, and now passes. */
    FLAW_PASSES,
    TURNED_AWAY,
    SORTED,
    SAME_BIN;

    /** All of an answer that a gate acts on. */
    public record Outcome(Verdict verdict, @Nullable String label, boolean binned, int bin) {
        static Outcome of(Answer answer) {
            return new Outcome(answer.verdict(), answer.label(), answer.recipe() != null, answer.bin());
        }

        private boolean isSorted(boolean byBins) {
            return verdict == Verdict.MATCHED && (!byBins || bin != 0);
        }
    }

    /** Empty when nothing changes. */
    static Optional<Effect> of(Outcome before, Outcome after) {
        // Where a recipe has been in use, a gate goes by bins, and without one every part gets bin 0.
        boolean was = before.isSorted(before.binned() || after.bin() != 0);
        boolean is = after.isSorted(before.binned() || after.binned());
        boolean sameLabel = Objects.equals(before.label(), after.label());
        if (before.verdict() == after.verdict() && sameLabel && before.bin() == after.bin() && was == is) {
            return Optional.empty();
        }
        if (after.verdict() == Verdict.MATCHED
                && (before.verdict() == Verdict.OUT_OF_TOLERANCE || before.verdict() == Verdict.AMBIGUOUS)) {
            return Optional.of(FLAW_PASSES);
        }
        if (was != is) {
            return Optional.of(is ? SORTED : TURNED_AWAY);
        }
        boolean samePlace = before.bin() == after.bin() && (after.binned() || sameLabel);
        return Optional.of(samePlace || !is ? SAME_BIN : OTHER_BIN);
    }
}
