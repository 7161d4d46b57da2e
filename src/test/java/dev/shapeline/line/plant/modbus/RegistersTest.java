package dev.shapeline.line.plant.modbus;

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
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.plant.plc.Changeover;
import dev.shapeline.line.plant.plc.Plc;
import dev.shapeline.line.plant.plc.PlcResults;
import dev.shapeline.support.Records;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistersTest {
    private static final Recipes RECIPES =
            new Recipes(Map.of("monday", new Recipe(Map.of(), 12)), Map.of(Recipes.LINE, "monday"));

    private static ByteBuffer registers(Outcome outcome, long now) {
        return registers(List.of(), outcome.decision(now));
    }

    private static ByteBuffer registers(List<String> cameras, Decision decision) {
        return new Registers(cameras)
                .of(
                        new PlcResults.Line(65_537, true, RECIPES, Changeover.State.BUSY),
                        new Plc.View(1, 41, decision, false));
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

    @Test
    void aFollowedPartHasItsVelocityUnlessItIsLate() {
        Decision still = SampleOutcomes.matched(Map.of(), null).decision(0);
        Decision moving = Records.with(Records.with(still, "worldVelocityX", 250.5), "worldVelocityY", -0.002);

        ByteBuffer fresh = registers(List.of(), moving);
        assertThat(List.of(words(fresh)[9], fresh.getInt(46), fresh.getInt(50))).containsExactly(32, 250_500, -2);
        ByteBuffer late = registers(List.of(), Records.with(moving, "late", true));
        assertThat(List.of(words(late)[9], late.getInt(46), late.getInt(50))).containsExactly(1, 0, 0);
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

    @ParameterizedTest
    @CsvSource({"65535, 65535", "65536, 65535", "65537, 65535", "4294967297, 65535"})
    void aCountNeverWraps(String parts, int shown) {
        int[] words = words(registers(SampleOutcomes.matched(Map.of("part", parts, "parts", parts), null), 0));

        assertThat(List.of(words[10], words[11])).containsOnly(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "'', belt-12, 12",
        "'', top, 0",
        "'', cam65537, 0",
        "'', s1000001, 0",
        "top side, side, 2",
        "top, cam3, 0"
    })
    void aCameraHasItsPlaceInTheListOrElseTheNumberThatEndsItsName(String listed, String camera, int number) {
        List<String> cameras = listed.isEmpty() ? List.of() : List.of(listed.split(" ", -1));
        Decision decision = Records.with(SampleOutcomes.matched(Map.of(), null).decision(0), "camera", camera);

        assertThat(words(registers(cameras, decision))[22]).isEqualTo(number);
    }

    @Test
    void everyVerdictAndCauseHasTheCodeThatTheManualGives() throws IOException {
        assertThat(Registers.VERDICTS)
                .containsAll(Stream.of(Verdict.values()).map(Verdict::name).toList());
        assertThat(Registers.CAUSES)
                .containsAll(Stream.concat(Stream.of(Cause.values()), Stream.of(DeadLetter.Cause.values()))
                        .map(String::valueOf)
                        .toList());
        String manual = Files.readString(Path.of("docs/reference/registers.md"));
        for (List<String> names : List.of(Registers.VERDICTS, Registers.CAUSES)) {
            names.forEach(name -> assertThat(manual).contains((names.indexOf(name) + 1) + " `" + name + "`"));
        }
    }
}
