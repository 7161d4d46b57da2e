package dev.shapeline.line.web.page.change;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a change does to a part whose answer it changes, the gravest first. Without a recipe, each label is a bin. */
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

        private boolean isSorted() {
            return verdict == Verdict.MATCHED && (!binned || bin != 0);
        }
    }

    /** Empty when nothing changes. */
    static Optional<Effect> of(Outcome before, Outcome after) {
        boolean sameLabel = Objects.equals(before.label(), after.label());
        if (before.verdict() == after.verdict()
                && sameLabel
                && before.bin() == after.bin()
                && before.isSorted() == after.isSorted()) {
            return Optional.empty();
        }
        if (after.verdict() == Verdict.MATCHED
                && (before.verdict() == Verdict.OUT_OF_TOLERANCE || before.verdict() == Verdict.AMBIGUOUS)) {
            return Optional.of(FLAW_PASSES);
        }
        if (before.isSorted() != after.isSorted()) {
            return Optional.of(after.isSorted() ? SORTED : TURNED_AWAY);
        }
        boolean samePlace = before.bin() == after.bin() && (after.binned() || sameLabel);
        return Optional.of(samePlace || !after.isSorted() ? SAME_BIN : OTHER_BIN);
    }
}
