package dev.shapeline.line.plant.modbus;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.camera.World;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.SampleOutcomes;
import dev.shapeline.line.event.DeadLetter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistersTest {
    private static final Recipes RECIPES =
            new Recipes(Map.of("monday", new Recipe(Map.of(), 12)), Map.of(Recipes.LINE, "monday"));

    private static ByteBuffer registers(Outcome outcome, long now) {
        ResultQueue queue = new ResultQueue(2, 40);
        queue.add(outcome);
        return Registers.of(65_537, true, queue.view(), RECIPES, Changeover.State.BUSY, now);
    }

    @Test
    void everyRegisterIsWhereTheManualSays() {
        Fit fit = new Fit(
                new Pose(1, 0, 0, 0, true, 1),
                new Deviation(0, 0, 0, 0),
                List.of(),
                null,
                null,
                null,
                true,
                List.of(),
                List.of(),
                new World(-0.0012, 70.0004, 359.5));
        Outcome outcome = SampleOutcomes.matched(Map.of("trigger", "70000", "part", "2", "parts", "5"), fit);

        assertThat(words(registers(outcome, 1_000)))
                .startsWith(
                        1, 1, 1, 41, 3, 1, 4_464, 1, 0, 26, 2, 5, 12, 65_535, 65_535, 1, 4_464, 5, 31_820, 0, 12, 1, 0);
        assertThat(words(registers(outcome, 1_001)))
                .startsWith(1, 1, 1, 41, 0, 1, 4_464, 7, 0, 11, 2, 5, 12, 0, 0, 0, 0, 0, 0, 0, 12, 1, 0);
    }

    private static int[] words(ByteBuffer bytes) {
        return IntStream.range(0, Registers.COUNT)
                .map(i -> bytes.getChar(2 * i))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"0007, 7, 3", "4294967295, -1, 3", "-2, -2, 3", "4294967301, 0, 0", "A17, 0, 0", "5.0, 0, 0"})
    void aTriggerThatDoesNotFitGivesNoBin(String trigger, int shown, int bin) {
        ByteBuffer registers = registers(SampleOutcomes.matched(Map.of("trigger", trigger), null), 0);

        assertThat(registers.getInt(10)).isEqualTo(shown);
        assertThat(words(registers)[4]).isEqualTo(bin);
    }

    @Test
    void everyVerdictAndCauseHasTheCodeThatTheManualGives() throws IOException {
        assertThat(Registers.VERDICTS)
                .containsAll(Stream.of(Verdict.values()).map(Verdict::name).toList());
        assertThat(Registers.CAUSES)
                .containsAll(Stream.concat(Stream.of(Cause.values()), Stream.of(DeadLetter.Cause.values()))
                        .map(String::valueOf)
                        .toList());
        String manual = Files.readString(Path.of("docs/plant.md"));
        for (List<String> names : List.of(Registers.VERDICTS, Registers.CAUSES)) {
            names.forEach(name -> assertThat(manual).contains((names.indexOf(name) + 1) + " `" + name + "`"));
        }
    }

    /** True adds a result, and false acknowledges the oldest twice. */
    @Property(tries = 200, seed = "1")
    void theOldestResultChangesOnlyByItsOwnAcknowledgement(
            @ForAll List<Boolean> steps, @ForAll @IntRange(min = 65_500, max = 65_535) int start) {
        ResultQueue queue = new ResultQueue(3, start);
        int expected = 0;
        for (boolean add : steps) {
            ResultQueue.Result before = queue.view().oldest();
            if (add) {
                assertThat(queue.add(SampleOutcomes.matched(Map.of(), null))).isEqualTo(expected == 3);
                expected = Math.min(3, expected + 1);
                assertThat(queue.view().oldest())
                        .satisfies(now -> assertThat(now).isEqualTo(requireNonNullElse(before, now)));
            } else if (before != null) {
                assertThat(before.sequence()).isBetween(1, 65_535);
                assertThat(queue.acknowledge(before.sequence())).contains(before.outcome());
                assertThat(queue.acknowledge(before.sequence())).isEmpty();
                expected--;
            }
            assertThat(queue.view().waiting()).isEqualTo(expected);
        }
    }
}
