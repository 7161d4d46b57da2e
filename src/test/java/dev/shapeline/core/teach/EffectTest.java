package dev.shapeline.core.teach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.answer.Verdict;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class EffectTest {
    @Property(seed = "17")
    void noPartReachesAnotherBinWithoutAWordOfIt(
            @ForAll("outcomes") Effect.Outcome before, @ForAll("outcomes") Effect.Outcome after) {
        Optional<Effect> effect = Effect.of(before, after);
        if (before.bin() != after.bin()) {
            assertThat(effect).isPresent().isNotEqualTo(Optional.of(Effect.SAME_BIN));
        }
        if (before.bin() != after.bin() && before.bin() > 0 && after.bin() > 0) {
            assertThat(effect).contains(Effect.OTHER_BIN);
        }
        assertThat(Effect.of(before, before)).isEmpty();
    }

    @Test
    void withoutARecipeEachLabelIsABin() {
        assertThat(Effect.of(outcome(Verdict.MATCHED, "a", -1), outcome(Verdict.MATCHED, "b", -1)))
                .contains(Effect.OTHER_BIN);
        assertThat(Effect.of(outcome(Verdict.MATCHED, "a", 1), outcome(Verdict.MATCHED, "b", 1)))
                .contains(Effect.SAME_BIN);
        assertThat(Effect.of(outcome(Verdict.MATCHED, "a", -1), outcome(Verdict.MATCHED, "a", 0)))
                .contains(Effect.TURNED_AWAY);
    }

    @Test
    void whenTheRecipeGoesEveryPartIsTurnedAway() {
        assertThat(Effect.of(outcome(Verdict.MATCHED, "a", 3), outcome(Verdict.MATCHED, "a", -1)))
                .contains(Effect.TURNED_AWAY);
        assertThat(Effect.of(outcome(Verdict.MATCHED, "a", 0), outcome(Verdict.MATCHED, "a", -1)))
                .isEmpty();
        assertThat(Effect.of(outcome(Verdict.MATCHED, "a", -1), outcome(Verdict.MATCHED, "a", 3)))
                .contains(Effect.SORTED);
    }

    @Test
    void aFlawThatPassesCountsEvenWhileItsLabelHasNoBin() {
        assertThat(Effect.of(outcome(Verdict.OUT_OF_TOLERANCE, "a", 0), outcome(Verdict.MATCHED, "a", 0)))
                .contains(Effect.FLAW_PASSES);
    }

    @Provide
    Arbitrary<Effect.Outcome> outcomes() {
        return Combinators.combine(
                        Arbitraries.of(Verdict.class),
                        Arbitraries.of("a", "b"),
                        Arbitraries.integers().between(-1, 2))
                .as(EffectTest::outcome);
    }

    /** A bin of -1 stands for no recipe. */
    private static Effect.Outcome outcome(Verdict verdict, String label, int bin) {
        return new Effect.Outcome(verdict, label, bin >= 0, verdict == Verdict.MATCHED ? Math.max(0, bin) : 0);
    }
}
