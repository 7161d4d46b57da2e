package dev.shapeline.study.report;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.study.replay.PastOutcomes;
import dev.shapeline.study.replay.Range;
import dev.shapeline.testing.Samples;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ShiftReportTest {
    private static final long MORNING = Instant.parse("2026-03-02T06:00:00Z").toEpochMilli();

    private final ShiftFigures figures = new ShiftFigures(revision -> {
        if (revision > 2) {
            throw new IllegalArgumentException("the gallery has no revision " + revision);
        }
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(), 7.9, revision == 1 ? 8.1 : 8.3);
        return new Revision(new GalleryState(
                revision,
                List.of(
                        Samples.ELL.withId("other").withTeaching(Teaching.NONE.withMeasures(List.of(bore))),
                        Samples.ELL),
                null));
    });

    @Test
    void ppkIsAgainstTheLimitsOfTheRevisionThatAnswered() throws IOException {
        for (long revision = 1; revision <= 3; revision++) {
            for (double bore : new double[] {8.01, 8.02, 8.03}) {
                figures.answer(part("ell", "left", revision, 0.1, bore), MORNING);
            }
        }
        figures.end(new PastOutcomes.Gaps(0, 0, false));

        assertThat(rows("measure").map(row -> row.get("max") + " " + row.get("ppk")))
                .containsExactly("8.1 2.666667", "8.3 4", " ");
        assertThat(rows("deviation").map(row -> row.get("parts") + " " + row.get("mean")))
                .containsExactly("9 20");
        assertThat(figures.notes())
                .filteredOn(note -> note.contains("revision"))
                .singleElement()
                .asString()
                .contains("no revision 3");
    }

    @Test
    void aMissingHoleFailsAndIsNoDeviation() throws IOException {
        figures.answer(part("ell", null, 1, 0.1, 8), MORNING);
        figures.answer(part("ell", null, 1, 13, 8, Cause.HOLES), MORNING);

        assertThat(rows("deviation").map(row -> row.get("highest") + " " + row.get("failed")))
                .containsExactly("20 1");
    }

    @Test
    void aStopBreaksTheLinesAndAChangeAcrossItLowersOnlyPpk() throws IOException {
        for (int i = 0; i < 200; i++) {
            double bore = (i < 100 ? 7.96 : 8.04) + 0.01 * (i % 5 - 2);
            figures.answer(part("ell", null, 1, 0.1, bore), MORNING + 10_000L * (i < 100 ? i : i + 500));
        }

        assertThat(rows("measure")).singleElement().satisfies(row -> {
            assertThat(Double.parseDouble(row.get("cpk"))).isCloseTo(2.11, within(0.01));
            assertThat(Double.parseDouble(row.get("ppk"))).isCloseTo(0.78, within(0.01));
        });
        String rejects = new ShiftCharts(figures.times(), ZoneOffset.UTC)
                .rejects("", requireNonNull(figures.rejects().get("")))
                .draw(560, 250)
                .toString();
        assertThat(Pattern.compile("<path").matcher(rejects).results()).hasSize(2);
    }

    @Test
    void everyPartIsCountedByVerdictCauseAndBin() throws IOException {
        figures.answer(part("ell", null, 1, 0.1, 8), MORNING);
        figures.answer(part("ell", null, 1, 0.1, 8), MORNING);
        figures.answer(part("ell", null, 1, 0.1, 8.2), MORNING);
        figures.deadLetter(
                new DeadLetter(new Source("t", 0, 9), DeadLetter.Cause.TOO_LARGE, "", null, Map.of(), null, false),
                MORNING);

        figures.end(new PastOutcomes.Gaps(0, 0, false));

        assertThat(rows("verdict").map(row -> row.get("verdict") + " " + row.get("parts")))
                .containsExactly("MATCHED 2", "NO_ANSWER 1", "OUT_OF_TOLERANCE 1");
        assertThat(rows("cause").map(row -> row.get("cause"))).containsExactly("MEASURE", "TOO_LARGE");
        assertThat(rows("bin").map(row -> row.get("recipe") + " " + row.get("bin") + " " + row.get("parts")))
                .containsExactly("day 3 2", "day 0 1");
        assertThat(rows("bin").map(row -> row.get("cause"))).containsOnly("NOT_RECORDED");
        assertThat(rows("measure").map(row -> row.get("failed"))).containsExactly("1");
        assertThat(page()).contains("<b>4</b>", "50.00%").doesNotContain("NaN");
    }

    @Test
    void aDriftIsDatedAndASteadyCameraOrAChangeOfTeachingIsNone() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 4000; i++) {
            long time = MORNING + 7200L * i;
            double noise = 0.01 * random.nextGaussian();
            figures.answer(part("ell", "worn", 1, 0.1, 8 + noise + 4e-5 * Math.max(0, i - 2000)), time);
            figures.answer(part("ell", "taught", i < 2000 ? 1 : 2, i < 2000 ? 0.1 : 0.3, 8 + noise), time);
        }

        assertThat(figures.characteristics().stream().filter(one -> one.drifted() != null))
                .singleElement()
                .satisfies(one -> {
                    assertThat(one.key.camera()).isEqualTo("worn");
                    assertThat(one.drifted()).isBetween(MORNING + 7200L * 2000, MORNING + 7200L * 2500);
                });
        assertThat(page()).contains("ell: bore at worn", ">drift<", ">10:00<", ">8.05<");
    }

    @Test
    void endlessCamerasAndLabelsGiveABoundedReportThatStillAddsUp() throws IOException {
        for (int i = 0; i < 12_000; i++) {
            figures.answer(part("<script>" + i, "camera" + i, 1, 0.1, 8), MORNING + i);
        }

        assertThat(rows("label")
                        .mapToLong(row -> Long.parseLong(row.get("parts")))
                        .sum())
                .isEqualTo(12_000);
        assertThat(figures.characteristics()).hasSize(2_000);
        assertThat(page())
                .contains("&lt;script&gt;", "Only the first 2,000")
                .doesNotContain("<script", "src=", "href=")
                .hasSizeLessThan(1_000_000);
    }

    @Test
    void textStaysTextInASpreadsheet() throws IOException {
        assertThat(Stream.of("=1+1", "@A1", "-5", " =x", "\t=x", "007", "1-2", "1E5", "MAR-1", "TRUE")
                        .map(ShiftCsv::text))
                .allMatch(cell -> cell.startsWith("'"));
        assertThat(Stream.of("nut-M8", "marker-1b", "Öse", "", "a;=1").map(ShiftCsv::text))
                .containsExactly("nut-M8", "marker-1b", "Öse", "", "a;'=1");

        figures.answer(part("=\"a\",\nb", "+1", 1, 0.1, 8), MORNING);

        assertThat(rows("measure").map(row -> row.get("label") + row.get("camera")))
                .containsExactly("'=\"a\",\nb'+1");
    }

    @Property(tries = 50, seed = "1")
    void aTimelineKeepsEveryValueInFewIntervals(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Timeline timeline = new Timeline();
        long span = 1L << random.nextInt(62);
        double[] values = random.doubles(1000).toArray();
        Arrays.stream(values).forEach(value -> timeline.add(random.nextLong(-1, span), value, 0, 0, false));

        assertThat(timeline.intervals()).hasSizeLessThanOrEqualTo(120);
        assertThat(timeline.intervals().stream()
                        .mapToDouble(one -> one.mean() * one.count())
                        .sum())
                .isCloseTo(Arrays.stream(values).sum(), within(1e-6));
    }

    private String page() {
        return ShiftPage.of(figures, "line", Range.ALL, ZoneOffset.UTC);
    }

    private Stream<CSVRecord> rows(String table) throws IOException {
        CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(ShiftCsv.of(figures).substring(1), format)) {
            return parser.getRecords().stream().filter(row -> row.get("table").equals(table));
        }
    }

    private static MatchEvent part(
            String label, @Nullable String camera, long revision, double deviation, double bore) {
        return part(label, camera, revision, deviation, bore, bore <= 8.1 ? null : Cause.MEASURE);
    }

    private static MatchEvent part(
            String label,
            @Nullable String camera,
            long revision,
            double deviation,
            double bore,
            @Nullable Cause cause) {
        boolean ok = cause == null;
        Fit fit = new Fit(
                new Pose(1, 0, 0, 0, false, 1),
                new Deviation(deviation, 0, 0, 0),
                List.of(),
                0.5,
                null,
                null,
                true,
                List.of(),
                List.of(new Measurement("bore", bore, cause != Cause.MEASURE)),
                null);
        Answer answer = new Answer(
                "q",
                ok ? Verdict.MATCHED : Verdict.OUT_OF_TOLERANCE,
                label,
                cause,
                null,
                List.of(new Candidate(Samples.ELL.id(), label, 0)),
                null,
                fit,
                Answer.ALGORITHM);
        return new MatchEvent(answer.in("day", ok ? 3 : 0), Capture.NONE, new Source("t", 0, 0), revision, "", camera);
    }
}
