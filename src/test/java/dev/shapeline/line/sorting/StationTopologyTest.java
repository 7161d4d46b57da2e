package dev.shapeline.line.sorting;

import static dev.shapeline.testing.Bolts.HEXAGON;
import static dev.shapeline.testing.Bolts.ROUND;
import static dev.shapeline.testing.Bolts.seen;
import static dev.shapeline.testing.Bolts.side;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.testing.Bolts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StationTopologyTest {
    @AutoClose
    private final Rig rig = new Rig();

    private long now = System.currentTimeMillis();

    @BeforeEach
    void teach() {
        Bolts.steps(Bolts.DISC).forEach(rig::edit);
    }

    private void send(Shape... shapes) {
        for (Shape shape : shapes) {
            rig.contours.pipeInput(null, rig.contourWriter.write(Contour.of(shape, 0)), now);
        }
    }

    private void pass(long millis) {
        now += millis;
        rig.driver.advanceWallClockTime(Duration.ofMillis(millis));
    }

    private Answer part(Ring top, Ring side) {
        send(seen("top", 1, top), seen("side", 1, side));
        return rig.parts.readValue().answer();
    }

    /** TRIGGER=BIN for each part since the last call. */
    private List<String> bins() {
        return rig.parts.readValuesToList().stream()
                .map(part -> part.capture().trigger() + "=" + part.answer().bin())
                .toList();
    }

    @Test
    void thePartsLabelIsTheOneThatFitsEveryView() {
        assertThat(part(HEXAGON, side(16)).bin()).isEqualTo(1);
        assertThat(part(HEXAGON, side(20)).bin()).isEqualTo(2);
        assertThat(part(ROUND, side(20)).bin()).isEqualTo(3);
        assertThat(part(ROUND, side(16)))
                .extracting(Answer::verdict, Answer::bin, Answer::reason)
                .containsExactly(
                        Verdict.UNKNOWN,
                        0,
                        "no label fits every view: the camera top sees round-20; the camera side sees hex-16");
        assertThat(rig.parts.isEmpty()).isTrue();
        assertThat(rig.matches.readValuesToList()).hasSize(8).map(rig::answer).allSatisfy(view -> {
            assertThat(view.viewOf()).isEqualTo("disc");
            assertThat(view.answer().bin()).isZero();
        });
    }

    @Test
    void aFlawedViewNamesItsCameraAndTheLabelThatTheOthersAgreeWith() {
        Answer answer = part(ROUND, Bolts.notched(20));

        assertThat(answer)
                .extracting(Answer::verdict, Answer::label, Answer::bin)
                .containsExactly(Verdict.OUT_OF_TOLERANCE, "round-20", 0);
        assertThat(answer.reason()).startsWith("the camera side: ");
    }

    @Test
    void amongManyLabelsWithOneTopTheSideChooses() {
        IntStream.range(21, 60).forEach(length -> {
            rig.teach(Bolts.entry("hex-" + length, "top", HEXAGON));
            rig.teach(Bolts.entry("hex-" + length, "side", side(length)));
        });

        assertThat(part(HEXAGON, side(47)).label()).isEqualTo("hex-47");
    }

    @Test
    void labelsThatNoViewTellsApartGetNoBin() {
        rig.teach(Bolts.entry("twin", "top", HEXAGON));
        rig.teach(Bolts.entry("twin", "side", side(16)));

        assertThat(part(HEXAGON, side(16)))
                .extracting(Answer::verdict, Answer::bin)
                .containsExactly(Verdict.AMBIGUOUS, 0);
    }

    @Test
    void anEntryIsHeldOnlyAgainstItsOwnCamera() {
        assertThat(part(side(16), HEXAGON).bin()).isZero();

        send(seen("other", 2, ROUND));

        assertThat(rig.parts.readValue().answer().reason())
                .isEqualTo("every entry is for another camera: the views are side, top");
    }

    @Test
    void aCameraOfNoStationWaitsForNothing() {
        rig.edit(new GalleryEvent.SetStation("disc", null));

        send(seen("top", 1, ROUND));

        assertThat(rig.parts.readValuesToList()).containsExactly(rig.answer(rig.matches.readValue()));
    }

    @Test
    void aMissingViewGivesBinZeroWhenTheWaitIsOverAndItsLateComingNoSecondResult() {
        send(seen("top", 7, ROUND));
        pass(900);
        assertThat(rig.parts.isEmpty()).isTrue();

        pass(200);
        assertThat(rig.parts.readValue().answer())
                .extracting(Answer::cause, Answer::bin, Answer::reason)
                .containsExactly(Cause.MISSING_VIEW, 0, "no view came in time from the camera side");

        send(seen("side", 7, side(20)));
        pass(100_000);
        pass(100_000);
        assertThat(bins()).isEmpty();
        try (KeyValueIterator<String, byte[]> open =
                rig.driver.<String, byte[]>getKeyValueStore("open-parts").all()) {
            assertThat(open.hasNext()).isFalse();
        }
    }

    @Test
    void aLateViewNeverJoinsTheNextPartWithItsTrigger() {
        send(seen("top", 7, HEXAGON));
        pass(1_500);
        send(seen("side", 7, side(16)), seen("top", 7, HEXAGON));
        pass(50);
        send(seen("side", 7, side(20)));

        assertThat(bins()).containsExactly("7=0", "7=2");
    }

    @Test
    void aTriggerIsSoundAgainAfterAMissingView() {
        send(seen("top", 7, HEXAGON));
        pass(5_000);
        send(seen("top", 7, HEXAGON), seen("side", 7, side(16)), seen("side", 7, side(20)), seen("top", 7, ROUND));

        assertThat(bins()).containsExactly("7=0", "7=1", "7=3");
    }

    @Test
    void twoPartsUnderOneTriggerAtOnceBothGetBinZero() {
        send(seen("top", 7, HEXAGON), seen("top", 7, ROUND), seen("side", 7, side(20)));
        pass(5_000);

        assertThat(bins()).containsExactly("7=0", "7=0");
    }

    @Test
    void aLaterCameraIsCountedBackAcrossTheWrap() {
        rig.edit(new GalleryEvent.SetStation(
                "disc", new Station(List.of("top", "side"), 1_000, Map.of("side", 2), 256)));

        send(seen("top", 254, HEXAGON), seen("top", 255, ROUND));
        pass(400);
        send(seen("side", 0, side(16)), seen("side", 1, side(20)));

        assertThat(rig.parts.readRecordsToList())
                .extracting(
                        part -> part.value().capture().trigger(),
                        part -> part.value().answer().bin(),
                        TestRecord::timestamp)
                .containsExactly(tuple("254", 1, now), tuple("255", 3, now));
    }

    @Test
    void aPartSaysWhenItsSourceWasSent() {
        long first = now;
        send(seen("top", 1, ROUND));
        pass(400);
        send(seen("side", 1, side(20)));

        assertThat(rig.parts
                        .readRecord()
                        .headers()
                        .lastHeader("shapeline-source-timestamp")
                        .value())
                .asString()
                .isEqualTo(String.valueOf(first));
    }

    @Test
    void aPhotoOfSeveralPartsAViewWithoutATriggerAndADeadLetterEachGiveOneBinZero() {
        Shape top = seen("top", 1, ROUND);
        send(
                top.withCapture(top.capture().asPart(1, 2)),
                seen("side", 1, side(20)),
                top.withCapture(top.capture().asPart(2, 2)));
        send(top.withCapture(Capture.NONE.withCamera("top")));
        send(seen("top", 2, ROUND));
        rig.contours.pipeInput(null, rig.contourWriter.write(Contour.of(seen("side", 2, side(20)), 1_000)), now);
        pass(5_000);

        assertThat(bins()).containsExactly("1=0", "null=0", "2=0");
        assertThat(rig.deadLetters.readRecordsToList())
                .singleElement()
                .matches(letter -> CarriedHeaders.isView(letter.headers()));
    }

    @Test
    void aPartHasTheMeasurementsOfAllItsViews() {
        Measure width =
                new Measure("width", Measure.Kind.DISTANCE, List.of(new Point(10, -3), new Point(10, 3)), 5.9, 6.1);
        Shape entry = Bolts.entry("round-20", "side", side(20));
        rig.teach(entry.withTeaching(entry.teaching().withMeasures(List.of(width))));

        assertThat(requireNonNull(part(ROUND, side(20)).fit()).measurements())
                .extracting(Measurement::name, Measurement::ok)
                .containsExactly(tuple("width", true));
    }
}
