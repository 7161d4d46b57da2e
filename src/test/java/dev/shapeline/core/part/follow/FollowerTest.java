package dev.shapeline.core.part.follow;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.SimulatedBelt.Item;
import dev.shapeline.core.part.follow.SimulatedBelt.Kind;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowerTest {
    private final SimulatedBelt belt = new SimulatedBelt(0, 1);

    private static Part.Motion motion(Item item) {
        return requireNonNull(item.decisions.get(0).part().motion());
    }

    private List<Item> row(int count, double pitch) {
        return IntStream.range(0, count)
                .mapToObj(i -> belt.add(Kind.WASHER, 300 + i * pitch, 0))
                .toList();
    }

    @Test
    void aFlatPartIsDecidedByItsThirdPlaceWithItsVelocity() {
        Item nut = belt.add(Kind.NUT, 300, 20);
        belt.runOut(12);

        assertThat(nut.verdicts()).containsExactly(Verdict.MATCHED);
        assertThat(nut.decisions.get(0).part().views()).isEqualTo(3);
        Part.Motion motion = motion(nut);
        assertThat(motion.x()).isLessThan(70).isCloseTo(-60 + 12 * (motion.frameNumber() + 1.0), within(0.2));
        assertThat(motion.y()).isCloseTo(200, within(0.2));
        assertThat(motion.velocityX()).isCloseTo(360, within(8.0));
    }

    @Test
    void aBurrThatRollsIntoOneLateViewIsNotOutvoted() {
        Item burred = belt.add(Kind.PIN, 300, 0);
        burred.flaw = frame -> frame == 30;
        burred.flawKind = Flaw.Kind.EXTRA_MATERIAL;
        Item sound = belt.add(Kind.PIN, 420, 0);
        belt.runOut(12);

        assertThat(burred.verdicts()).containsExactly(Verdict.OUT_OF_TOLERANCE);
        assertThat(sound.verdicts()).containsExactly(Verdict.MATCHED);
        assertThat(motion(sound).x()).isBetween(400.0, 479.0);
    }

    @Test
    void aChipInOneViewCountsSinceNoSpeckMakesOne() {
        Item chipped = belt.add(Kind.WASHER, 300, 0);
        chipped.flaw = frame -> frame == 8;
        belt.runOut(12);

        assertThat(chipped.verdicts()).containsExactly(Verdict.OUT_OF_TOLERANCE);
    }

    @Test
    void aFlawThatShowsOnlyLateMakesTheNextPartsWait() {
        Item first = belt.add(Kind.WASHER, 300, 0);
        first.flaw = frame -> frame > 25;
        Item second = belt.add(Kind.WASHER, 900, 0);
        second.flaw = frame -> frame > 75;
        belt.runOut(12);

        assertThat(second.verdicts()).containsExactly(Verdict.OUT_OF_TOLERANCE);
        assertThat(belt.follower.troubles()).singleElement().asString().contains("decided as they leave");
    }

    @Test
    void noDecisionOvertakesThatOfAPartAhead() {
        belt.add(Kind.PIN, 300, 0);
        belt.add(Kind.NUT, 380, 70).stranger = true;
        belt.add(Kind.WASHER, 460, 0).flaw = frame -> true;
        belt.add(Kind.WASHER, 540, 175);
        belt.add(Kind.NUT, 620, -70);
        belt.runOut(12);

        assertThat(belt.decisions).hasSize(5);
        assertThat(belt.items.stream()
                        .map(item -> item.decisions.get(0).capture().trigger()))
                .containsExactly("1", "2", "3", "4", "5");
        assertThat(belt.items.get(3).decisions.get(0).answer().reason()).contains("no frame shows it whole");
    }

    @Test
    void aLongStopWithASpeckOnTheEdgeCountsOnce() {
        Item washer = belt.add(Kind.WASHER, 300, 0);
        belt.specks.add(belt.place(204 - 31, 0));
        belt.run(8, 12);
        belt.run(200, 0);
        assertThat(washer.decisions).isEmpty();
        belt.runOut(12);

        assertThat(washer.verdicts()).containsExactly(Verdict.MATCHED);
    }

    @Test
    void aPartThatStandsIsDecidedAndTheNextInItsPlaceToo() {
        Item first = belt.add(Kind.NUT, 0, 0, 0);
        belt.run(15, 0);
        assertThat(first.verdicts()).containsExactly(Verdict.MATCHED);

        first.picked = true;
        belt.run(6, 0);
        Item second = belt.add(Kind.NUT, 4, 3, 0.5);
        belt.run(15, 0);
        assertThat(second.verdicts()).containsExactly(Verdict.MATCHED);
    }

    @Test
    void aJumpOfHalfAPitchLeavesTheRowInDoubt() {
        List<Item> row = row(14, 80);
        belt.run(79, 8);
        belt.step(48);
        belt.runOut(8);

        assertThat(belt.decisions.stream().map(one -> one.answer().cause())).contains(Cause.IDENTITY);
        assertThat(row.get(13).verdicts()).containsExactly(Verdict.MATCHED);
        assertThat(row)
                .allMatch(item ->
                        item.verdicts().stream().filter(Verdict.MATCHED::equals).count() <= 1);
    }

    @Test
    void anEncoderFollowsARowThroughJumpsOfAWholePitchAndItsOwnWrap() {
        belt.encoder = 3;
        List<Item> row = row(12, 80);
        row.get(6).flaw = frame -> true;
        belt.run(20, 10);
        for (int i = 0; i < 4; i++) {
            belt.step(90);
            belt.run(6, 10);
        }
        belt.runOut(10);

        row.forEach(item -> assertThat(item.verdicts())
                .as(item.toString())
                .containsExactly(item.good() ? Verdict.MATCHED : Verdict.OUT_OF_TOLERANCE));
    }

    @Test
    void partsThatComeBackOverAnEmptyBeltAreNotDecidedAgain() {
        row(2, 700);
        Item later = belt.add(Kind.WASHER, 2_000, 0);
        belt.run(75, 20);
        belt.run(75, -20);
        belt.runOut(20);

        assertThat(belt.items).allMatch(item -> item.verdicts().equals(List.of(Verdict.MATCHED)));
        assertThat(later.decisions.get(0).capture().trigger()).isEqualTo("3");
    }

    @Test
    void aFlawedPartThatComesBackInAGoodOnesPlaceGetsADecisionOfItsOwn() {
        Item good = belt.add(Kind.WASHER, 300, 0);
        belt.run(20, 12);
        belt.run(25, -12);
        belt.items.remove(good);
        Item flawed = belt.add(Kind.WASHER, 300, 0);
        flawed.flaw = frame -> true;
        belt.runOut(12);

        assertThat(good.verdicts()).containsExactly(Verdict.MATCHED);
        assertThat(flawed.verdicts()).containsExactly(Verdict.AMBIGUOUS);
    }

    @Test
    void measuresArePooledOverTheViews() {
        Item steady = belt.add(Kind.WASHER, 300, 0);
        steady.measure = frame -> 9.5 + (frame % 2 == 0 ? 0.1 : -0.1);
        Item once = belt.add(Kind.WASHER, 300, 80);
        once.measure = frame -> frame == 8 ? 10.05 : 9.9;
        Item over = belt.add(Kind.WASHER, 300, -80);
        over.measure = frame -> frame % 4 == 0 ? 9.95 : 10.1;
        belt.runOut(12);

        Measurement bore = requireNonNull(steady.decisions.get(0).answer().fit())
                .measurements()
                .get(0);
        assertThat(bore.value()).isCloseTo(9.5, within(0.03));
        assertThat(once.verdicts()).containsExactly(Verdict.MATCHED);
        assertThat(over.decisions.get(0).answer().cause()).isEqualTo(Cause.MEASURE);
    }

    @Test
    void aBendThatOneViewOfARollingPartMeasuresCounts() {
        Item bent = belt.add(Kind.PIN, 300, 0);
        bent.measure = frame -> frame == 30 ? 10.5 : 9;
        belt.runOut(12);

        assertThat(bent.verdicts()).containsExactly(Verdict.OUT_OF_TOLERANCE);
    }

    @Test
    void aPauseDecidesWhatHasComeInAndNothingTwice() {
        Item pin = belt.add(Kind.PIN, 100, 0);
        Item entering = belt.add(Kind.WASHER, 300, 0);
        belt.run(5, 12);
        assertThat(belt.follower.isWaiting()).isTrue();
        belt.pause();
        assertThat(belt.follower.isWaiting()).isFalse();
        assertThat(pin.verdicts()).containsExactly(Verdict.MATCHED);
        assertThat(entering.decisions).isEmpty();

        belt.skip(300, 0);
        belt.runOut(12);
        assertThat(pin.decisions).hasSize(1);
        assertThat(entering.decisions).hasSize(1);
        assertThat(belt.follower.dropped()).isEqualTo(300);
    }

    private void assertARowIsSorted() {
        row(10, 90).get(5).flaw = frame -> true;
        belt.runOut(12);

        assertThat(belt.items)
                .allSatisfy(item -> assertThat(item.verdicts())
                        .containsExactly(item.good() ? Verdict.MATCHED : Verdict.OUT_OF_TOLERANCE));
    }

    @ParameterizedTest
    @CsvSource({"0, 255", "0, 65535", "1, 65535", "1, 65536", "0, 4294967295"})
    void aFrameCounterWraps(long first, long last) {
        belt.numbered = frame -> first + Math.floorMod(frame - 45, last - first + 1);

        assertARowIsSorted();
        assertThat(belt.follower.dropped()).isZero();
    }

    @Test
    void aContourThatComesAgainAtOnceOrFramesLaterChangesNothing() {
        List<Glimpse> sent = new ArrayList<>();
        belt.delivered = glimpse -> {
            sent.add(glimpse);
            return sent.size() % 17 == 0 ? List.of(glimpse, glimpse, sent.get(sent.size() - 12)) : List.of(glimpse);
        };

        assertARowIsSorted();
        assertThat(belt.follower.troubles()).singleElement().asString().contains("out of order");
    }

    @Test
    void aCameraThatCountsAnewGivesNoPartASecondBin() {
        belt.numbered = frame -> frame < 45 ? 100 + frame : frame - 45;
        List<Item> row = row(10, 90);
        row.get(5).flaw = frame -> true;
        belt.runOut(12);

        assertThat(row)
                .allSatisfy(item -> assertThat(item.verdicts())
                        .isNotEmpty()
                        .filteredOn(Verdict.MATCHED::equals)
                        .hasSizeLessThanOrEqualTo(item.good() ? 1 : 0));
        assertThat(row.get(9).verdicts()).containsExactly(Verdict.MATCHED);
    }

    @Test
    void aLostCameraIsATroubleUntilItsNextFrame() {
        belt.run(2, 5);
        belt.follower.see(Glimpse.unseen(
                Capture.NONE.inFrame(1, null).asLost("no frame comes"),
                new Part.Seen(null, 0, 99, 0, Verdict.INVALID, null, null)));
        assertThat(belt.follower.troubles()).containsExactly("the camera is lost: no frame comes");
        belt.step(5);
        assertThat(belt.follower.troubles()).isEmpty();
    }
}
