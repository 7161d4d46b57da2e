package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.support.Numbers;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ScoreTest {
    private static final String STRANGER = "stranger";

    /** Five taught parts and two strangers. */
    private static Score sample() {
        Score score = new Score();
        score.add(seen("a", Verdict.MATCHED, "a", 0.2));
        score.add(seen("a", Verdict.MATCHED, "a", 0.9));
        score.add(seen("a", Verdict.MATCHED, "b", 0.6));
        score.add(seen("b", Verdict.OUT_OF_TOLERANCE, "b", 1.2));
        score.add(seen("b", Verdict.AMBIGUOUS, "a", 0.1));
        score.add(seen(STRANGER, Verdict.MATCHED, "a", 0.8));
        score.add(seen(STRANGER, Verdict.UNKNOWN, "a", 3));
        score.skip();
        return score;
    }

    @Test
    void eachRateHasItsOwnDenominator() {
        assertThat(sample().rates())
                .containsExactly(
                        Map.entry(Figure.WRONG_BIN, new Rate(2, 7, 1)),
                        Map.entry(Figure.FALSE_REJECT, new Rate(2, 5, 1)),
                        Map.entry(Figure.STRANGERS_ACCEPTED, new Rate(1, 2, 1)),
                        Map.entry(Figure.ACCURACY, new Rate(3, 5, 1)));
        assertThat(sample().notes())
                .anyMatch(note -> note.contains(STRANGER))
                .anyMatch(note -> note.endsWith("label: 1."));
    }

    @Test
    void theSweepTradesRejectsForWrongBins() {
        List<Sweep.Step> steps = sample().sweep(Sweep.Setting.TOLERANCE);

        assertThat(steps)
                .extracting(step -> step.rates().get(Figure.WRONG_BIN))
                .extracting(Rate::count)
                .containsExactly(0L, 0L, 0L, 1L, 2L, 2L, 2L, 2L, 3L);
        assertThat(steps)
                .extracting(step -> step.rates().get(Figure.FALSE_REJECT))
                .extracting(Rate::count)
                .containsExactly(4L, 4L, 4L, 3L, 2L, 1L, 1L, 1L, 1L);
    }

    @Test
    void intervalsAreWilsons() {
        assertThat(new Rate(81, 263, 1).low()).isCloseTo(0.2553, within(5e-5));
        assertThat(new Rate(81, 263, 1).high()).isCloseTo(0.3662, within(5e-5));
        assertThat(new Rate(0, 20, 1).high()).isCloseTo(0.1611, within(5e-5));
    }

    @Property(tries = 200, seed = "1")
    void repeatingTheSameShapesDoesNotNarrowAnInterval(
            @ForAll @IntRange(max = 500) int count, @ForAll @IntRange(min = 1, max = 500) int rest) {
        Rate once = new Rate(count, (long) count + rest, 1);
        Rate tenTimes = new Rate(10 * once.count(), 10 * once.total(), 10);

        assertThat(once.value()).isBetween(once.low(), once.high());
        assertThat(tenTimes.high()).isCloseTo(once.high(), within(1e-12)).isLessThan(1);
    }

    @Test
    void aRareFaultIsNeverRoundedAway() {
        assertThat(List.of(0.0, 1e-6, 0.125, 1 - 1e-6, 1.0).stream().map(Numbers::percent))
                .containsExactly("0%", "0.00010%", "12.50%", "99.99990%", "100%");
    }

    @Test
    void aGateFailsOnWhatWasNotMeasured() {
        assertThat(new Gate(Figure.FALSE_REJECT, 0.4, false).passes(sample())).isTrue();
        assertThat(new Gate(Figure.FALSE_REJECT, 0.4, true).passes(sample())).isFalse();
        assertThat(new Gate(Figure.ACCURACY, 0.6, false).passes(sample())).isTrue();
        assertThat(new Gate(Figure.ACCURACY, 0.61, false).passes(sample())).isFalse();
        assertThat(new Gate(Figure.STRANGERS_ACCEPTED, 1, true).passes(new Score()))
                .isFalse();
    }

    @Test
    void reportsStaySmallAndKeepLabelsAsText() {
        Score score = sample();
        for (int i = 0; i < 5000; i++) {
            score.add(seen("<script>\u001b[2J" + i, Verdict.MATCHED, "<script>" + i % 700, 0.5));
        }
        Evaluation evaluation = new Evaluation("<script>", "\u001b", score, List.of());

        assertThat(HtmlReport.of(evaluation))
                .contains("&lt;script&gt;", "5,003 of 5,003 rows", "<svg")
                .doesNotContain("<script", "src=", "href=", "url(")
                .hasSizeLessThan(100_000);
        assertThat(TextReport.of(evaluation)).doesNotContain("\u001b").hasSizeLessThan(3000);
        assertThat(JsonReport.of(evaluation).path("confusion")).hasSize(5006);
    }

    @Test
    void confusedLabelsIncludeThoseThatWereTurnedAway() {
        Score score = sample();
        Observation close = seen("a", Verdict.AMBIGUOUS, "a", 0.1);
        Answer answer = new Answer(
                "a",
                Verdict.AMBIGUOUS,
                null,
                Cause.RIVAL,
                "",
                close.answer().candidates(),
                new Candidate("f", "b", 0.1),
                null,
                Answer.ALGORITHM);
        score.add(new Observation(close.query(), "a", true, answer, null));

        assertThat(score.confusedLabels())
                .containsExactly(
                        new ConfusedLabels.Pair("a", true, "b", 1, 1),
                        new ConfusedLabels.Pair(STRANGER, false, "a", 1, 0),
                        new ConfusedLabels.Pair("b", true, "a", 0, 1));
        assertThat(html(score)).contains("Labels that are confused", "Falsely rejected</span>");
    }

    @Test
    void strangersHaveARowApartFromTaughtPartsOfTheirLabel() {
        Score score = new Score();
        Observation taught = seen("a", Verdict.UNKNOWN, "a", 3);
        score.add(taught);
        for (int i = 0; i < 5; i++) {
            score.add(new Observation(taught.query(), "a", false, taught.answer(), null));
        }

        assertThat(html(score))
                .containsPattern("<td class=\"warn\"[^>]*>1<")
                .containsPattern("a \\(stranger\\)</td>.*<td class=\"plain\"[^>]*>5<");
    }

    @Test
    void ofManyLabelsEveryWrongBinIsNamedAndNoFaultlessRowIsShown() {
        Score score = new Score();
        for (int i = 0; i < 100; i++) {
            score.add(seen("part" + i, Verdict.MATCHED, "part" + i, 0));
            if (i < 30) {
                score.add(seen("part" + i, Verdict.MATCHED, "part" + (99 - i), 0));
            }
        }

        String page = html(score);
        assertThat(page).contains("30 of 100 rows").doesNotContain("rarer", "class=\"name\">part50<");
        IntStream.range(70, 100).forEach(i -> assertThat(page).contains("<span>part" + i + "</span>"));
    }

    private static String html(Score score) {
        return HtmlReport.of(new Evaluation("", "", score, List.of()));
    }

    @Test
    void rankingsCountTheQueryItself() {
        Retrieval retrieval = new Retrieval(6);
        for (String labels : List.of("aabbbb", "abbbab")) {
            List<Candidate> ranked = labels.chars()
                    .mapToObj(c -> new Candidate("", Character.toString(c), 0))
                    .toList();
            retrieval.add(new Retrieval.Ranking("a", 2, ranked, null));
        }

        assertThat(retrieval.precision())
                .containsExactly(new double[] {1, 0.75, 0.5, 0.375, 0.4, 1 / 3.0}, within(1e-12));
        assertThat(retrieval.recall()).containsExactly(0.5, 0.75, 0.75, 0.75, 1, 1);
        assertThat(retrieval.bullseye()).isEqualTo(0.75);
    }

    @Test
    void theMembersOfAHeapAreScoredAgainstLabelsJoinedByAPlus() {
        Observation single = seen("nut", Verdict.UNKNOWN, "nut", 3);
        Fit fit = requireNonNull(single.answer().fit());
        List<Member> members = Stream.of("nut", "nut", "gear")
                .map(label -> new Member(Verdict.MATCHED, label, null, null, "e", fit, 0))
                .toList();
        Answer answer = new Answer(
                "q",
                Verdict.UNKNOWN,
                null,
                Cause.TOUCHING,
                "touching",
                single.answer().candidates(),
                null,
                fit,
                Answer.ALGORITHM,
                new Heap(members, 0),
                null,
                0);
        Score score = new Score();

        score.add(new Observation(single.query(), "nut+gear+bolt+bolt", false, answer, null));

        assertThat(String.join(" ", score.notes()))
                .contains("touch: 1. Their members: 3 MATCHED", "2 found, 2 missed, 1 wrong");
    }

    private static Observation seen(String truth, Verdict verdict, String first, double deviation) {
        Fit fit = new Fit(
                new Pose(1, 0, 0, 0, false, 1),
                new Deviation(deviation, 0, 0, 0),
                List.of(),
                1.0,
                null,
                null,
                false,
                List.of(),
                List.of(),
                null);
        String label = verdict == Verdict.MATCHED || verdict == Verdict.OUT_OF_TOLERANCE ? first : null;
        Answer answer = new Answer(
                truth,
                verdict,
                label,
                null,
                null,
                List.of(new Candidate("e", first, deviation)),
                null,
                fit,
                Answer.ALGORITHM);
        return new Observation(
                Shape.of(truth, truth, Ring.of(0, 0, 9, 0, 0, 9)), truth, !truth.equals(STRANGER), answer, null);
    }
}
