package dev.shapeline.line.watch;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.watch.chart.ChartProcessor;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Washers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private static final Shape WASHER = Washers.drawing("washer", 10, 5);

    @AutoClose
    private final WatchRig line = new WatchRig();

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aWindowHasTheCountsAndTheCapabilityOfItsLabelAndCamera() {
        line.teach(Washers.gauged(WASHER, 9.9, 10.2));
        List<Fit> fits = new ArrayList<>();
        for (double bore : new double[] {4.98, 5, 5.02, 5.04, 5.15}) {
            fits.add(requireNonNull(line.send(Washers.seen(Washers.drawing("", 10, bore), "w", random)
                            .withCapture(Capture.of(Map.of("camera", "left"))))
                    .answer()
                    .fit()));
        }
        line.send(Washers.seen(WASHER, "other", random).withCapture(Capture.of(Map.of("camera", "right"))));
        line.send(Samples.seen(Samples.ELL, "stranger"));
        line.pass(65);
        assertThat(line.windows()).as("before the grace has passed").isEmpty();
        line.pass(10);

        assertThat(line.windows())
                .extracting(Statistics::label, Statistics::camera)
                .containsExactlyInAnyOrder(tuple("washer", "left"), tuple("washer", "right"), tuple(null, null));
        Statistics left = line.windows().stream()
                .filter(window -> "left".equals(window.camera()))
                .findFirst()
                .orElseThrow();
        assertThat(List.of(left.start(), left.end())).containsExactly(WatchRig.START, WatchRig.START.plusSeconds(60));
        assertThat(left.verdicts()).containsOnly(entry("MATCHED", 4L), entry("OUT_OF_TOLERANCE", 1L));
        assertThat(left.causes()).containsOnly(entry("MEASURE", 1L));
        Statistics.Quantity bore = left.measures().get(0);
        assertThat(bore.mean()).isCloseTo(10.076, within(0.01));
        assertThat(bore.spread()).isCloseTo(0.133, within(0.005));
        assertThat(bore.ppk()).isCloseTo((10.2 - bore.mean()) / (3 * bore.spread()), within(1e-9));
        assertThat(bore.cpk()).as("of one subgroup").isEqualTo(bore.ppk());
        Statistics.Quantity deviation = requireNonNull(left.deviation());
        assertThat(deviation.mean())
                .isCloseTo(
                        fits.stream()
                                .mapToDouble(fit -> fit.deviation().max())
                                .average()
                                .orElseThrow(),
                        within(1e-9));
        assertThat(deviation.ppk()).isCloseTo((0.3 - deviation.mean()) / (3 * deviation.spread()), within(1e-9));
        assertThat(line.trend())
                .singleElement()
                .satisfies(point -> assertThat(point.verdicts())
                        .containsOnly(entry("MATCHED", 5L), entry("OUT_OF_TOLERANCE", 1L), entry("UNKNOWN", 1L)));
        assertThat(line.totals().matched()).containsOnly(entry("washer", 5L));
        assertThat(line.totals().flawed()).containsOnly(entry("washer", 1L));
    }

    @Test
    void newPartsAtTheOffsetsOfLostContoursCount() {
        try (WatchRig own = new WatchRig()) {
            Answer answer = own.decide(WASHER);
            List<MatchEvent> answers = IntStream.range(0, 20)
                    .mapToObj(i -> own.send(WASHER, answer))
                    .toList();
            own.pass(30);

            answers.subList(5, 20).forEach(event -> own.write(event, own.now()));
            answers.subList(5, 20).forEach(event -> own.write(event, own.now()));
            own.pass(25);
            own.skip(Duration.ofHours(1));

            assertThat(own.totals().parts()).isEqualTo(35);
        }
    }

    @Test
    void theLinesPointIsCompleteOnlyOnceARareLabelHasClosedItsWindow() {
        line.teach(WASHER);
        line.send(Samples.seen(Samples.ELL, "rare"));
        for (int second = 0; second < 90; second++) {
            line.send(WASHER);
            line.pass(1);
            Instant now = WatchRig.START.plusSeconds(second + 1);
            assertThat(line.trend())
                    .filteredOn(point -> point.isComplete(now))
                    .allMatch(point -> point.verdicts().containsKey("UNKNOWN"));
        }
        assertThat(line.trend()).singleElement().matches(point -> point.isComplete(WatchRig.START.plusSeconds(90)));
    }

    @Test
    void aMissingHoleIsNoDeviation() {
        Shape plate = Washers.plate("plate", 4);
        line.teach(plate);
        line.send(plate);
        line.send(plate.withRings(plate.outline(), plate.holes().subList(0, 1)));
        line.pass(80);

        assertThat(line.windows()).singleElement().satisfies(window -> {
            assertThat(window.causes()).containsOnlyKeys("HOLES");
            assertThat(requireNonNull(window.deviation()).count()).isEqualTo(1);
        });
    }

    @Property(tries = 8, seed = "1")
    void eachContourCountsOnceHoweverItsAnswersAreRepeatedDelayedAndMixed(@ForAll long seed) {
        Random order = new Random(seed);
        try (WatchRig own = new WatchRig()) {
            Answer answer = own.decide(WASHER);
            List<MatchEvent> answers = IntStream.range(0, 60)
                    .mapToObj(i -> own.answer(WASHER, answer, i % 3))
                    .flatMap(event -> Collections.nCopies(1 + order.nextInt(3), event).stream())
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(answers, order);
            Map<MatchEvent, Instant> sent = new HashMap<>();
            for (MatchEvent event : answers) {
                own.write(event, sent.computeIfAbsent(event, first -> own.now().minusSeconds(order.nextInt(200))));
                own.pass(order.nextInt(4));
            }
            own.pass(25);
            own.skip(Duration.ofHours(1));

            assertThat(own.totals().parts()).isEqualTo(60);
            assertThat(own.windows().stream()
                            .mapToLong(window -> window.verdicts().getOrDefault("UNKNOWN", 0L))
                            .sum())
                    .isEqualTo(60);
            assertThat(own.windows()).extracting(Statistics::start).doesNotHaveDuplicates();
        }
    }

    @Test
    void recordsThatAreNoAnswersAndOddOnesStopNothing() {
        Samples.undecodable(new EventWriter<>(Codecs.MATCH, 1)).forEach(junk -> line.write(junk, line.now()));
        line.teach(WASHER);
        line.send(Samples.notANumber("x".repeat(100_000))
                .withCapture(Capture.of(Map.of("camera", "é/\ud83d".repeat(50_000)))));
        MatchEvent good = line.answer(WASHER, line.decide(WASHER), 0);
        line.write(
                new MatchEvent(good.answer(), Capture.NONE, new Source("elsewhere", -1, -7), 999, "", null),
                Instant.EPOCH);
        assertThat(line.settled().totals().verdicts()).containsOnly(entry("INVALID", 1L), entry("MATCHED", 1L));
    }

    @Test
    void camerasWithoutEndStayWithinTheBoundAndTheTotalsKeepThemAll() {
        Answer answer = line.decide(WASHER);
        IntStream.range(0, 150)
                .forEach(i -> line.send(WASHER.withCapture(Capture.of(Map.of("camera", "c" + i))), answer));
        assertThat(line.settled().totals().parts()).isEqualTo(150);
        assertThat(line.stored(ChartProcessor.SERIES).keySet())
                .filteredOn(key -> key.startsWith("camera/"))
                .hasSize(100);
    }
}
