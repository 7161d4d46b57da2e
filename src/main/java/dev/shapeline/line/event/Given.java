package dev.shapeline.line.event;

import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Limits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a part was really given at its gate. schemas/given.avsc describes the fields. */
public record Given(
        @Nullable String id,
        @Nullable String trigger,
        @Nullable String camera,
        @Nullable String label,
        @Nullable String recipe,
        int bin,
        int decidedBin,
        Reason reason,
        @Nullable String link,
        int sourcePartition,
        long sourceOffset,
        long seenAt,
        long expiresAt,
        long givenAt) {
    /** Stands for the reason of a part that has no record. */
    public static final String NOT_RECORDED = "NOT_RECORDED";

    /** Why the bin is 0. These are the symbols of the schema's enum. */
    public enum Reason {
        OTHER("for a reason that this release does not know"),
        NONE(""),
        REJECTED("not matched"),
        RECIPE("the recipe says so"),
        NO_RECIPE("no recipe in use"),
        NOT_IN_RECIPE("not in the recipe"),
        LATE("late"),
        UNREAD("no gate took the result in time"),
        TRIGGER("the trigger is no number");

        private final String words;

        Reason(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /**
     * Which part it is. Its id and trigger tell it from another member of its heap, and from a part that had its offset in
     * an earlier topic of the same name.
     */
    public record Key(int partition, long offset, int names) {
        public static Key of(MatchEvent part) {
            return of(
                    part.source().partition(),
                    part.source().offset(),
                    part.answer().id(),
                    part.capture().trigger());
        }

        /** The key of its record in the topic. */
        public String place() {
            return partition + "@" + offset;
        }

        static Key of(int partition, long offset, @Nullable String id, @Nullable String trigger) {
            return new Key(partition, offset, Objects.hash(cut(id), cut(trigger)));
        }
    }

    /** The record in brief. */
    public record Result(int bin, Reason reason, boolean withheld) {
        /** Such as "3" or "0 (late)". */
        public String words() {
            return reason == Reason.NONE ? String.valueOf(bin) : bin + " (" + reason.words() + ")";
        }
    }

    /** A decision as it went out at a time. {@code recipes} tell a label that is meant to get bin 0 from one that is missing. */
    public static Given of(Decision decision, @Nullable String link, Recipes recipes, long now) {
        return new Given(
                cut(decision.id()),
                cut(decision.trigger()),
                cut(decision.camera()),
                decision.label(),
                decision.recipe(),
                decision.bin(),
                decision.decidedBin(),
                reason(decision, recipes),
                link,
                decision.sourcePartition(),
                decision.sourceOffset(),
                decision.seenAt(),
                decision.expiresAt(),
                now);
    }

    private static Reason reason(Decision decision, Recipes recipes) {
        if (decision.bin() != 0) {
            return Reason.NONE;
        }
        if (!decision.verdict().equals(Verdict.MATCHED.name())) {
            return Reason.REJECTED;
        }
        if (decision.decidedBin() != 0) {
            return decision.late() ? Reason.LATE : Reason.TRIGGER;
        }
        if (decision.recipe() == null) {
            return Reason.NO_RECIPE;
        }
        Recipe recipe = recipes.all().get(decision.recipe());
        return recipe != null && Objects.equals(recipe.bins().get(String.valueOf(decision.label())), 0)
                ? Reason.RECIPE
                : Reason.NOT_IN_RECIPE;
    }

    /** The same part when a gate has not taken its result. */
    public Given unreadBy(String gate, long now) {
        Reason why = reason == Reason.NONE ? Reason.UNREAD : reason;
        return new Given(
                id,
                trigger,
                camera,
                label,
                recipe,
                0,
                decidedBin,
                why,
                gate,
                sourcePartition,
                sourceOffset,
                seenAt,
                expiresAt,
                now);
    }

    public Key key() {
        return Key.of(sourcePartition, sourceOffset, id, trigger);
    }

    /** Whether a good part was turned away that nobody meant to be. A line with neither gate nor recipe only classifies. */
    public boolean isWithheld() {
        return switch (reason) {
            case NONE, REJECTED, RECIPE -> false;
            case NO_RECIPE -> link != null;
            case OTHER, NOT_IN_RECIPE, LATE, UNREAD, TRIGGER -> true;
        };
    }

    public Result result() {
        return new Result(bin, reason, isWithheld());
    }

    private static @Nullable String cut(@Nullable String text) {
        return text == null ? null : text.substring(0, Math.min(text.length(), Limits.NAME));
    }
}
