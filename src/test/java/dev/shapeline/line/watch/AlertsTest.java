package dev.shapeline.line.watch;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Washers;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AlertsTest {
    private static final Shape PLATE = Washers.plate("plate", 4);
    private static final Shape WASHER = Washers.drawing("washer", 10, 5);

    @AutoClose
    private final WatchRig line = new WatchRig();

    private final SplittableRandom random = new SplittableRandom(1);
    private int sent;

    /** Ten a second, numbered through the test. */
    private void run(int parts, IntFunction<Shape> made) {
        for (int n = 0; n < parts; n++) {
            line.send(Washers.seen(made.apply(n), String.valueOf(sent++), random));
            line.pass(n % 10 == 9 ? 1 : 0);
        }
        line.settled();
    }

    @Test
    void aWearingPunchIsNamedOnceWithItsPlaceAndDirectionAndANewOneClearsIt() {
        line.teach(PLATE);
        run(100, n -> PLATE);
        run(100, n -> Washers.plate("", 4 - 0.002 * n));

        assertThat(line.totals().verdicts()).containsOnlyKeys("MATCHED");
        assertThat(line.alertRecords()).singleElement().satisfies(alert -> {
            assertThat(alert)
                    .extracting(Alert::kind, Alert::label, Alert::place, Alert::direction, Alert::entryId)
                    .containsExactly(Alert.Kind.DRIFT, "plate", "hole 2", "MORE_MATERIAL", "plate");
            assertThat(Math.hypot(requireNonNull(alert.x()) - 30, requireNonNull(alert.y()) - 8))
                    .isCloseTo(4, within(0.1));
            assertThat(Integer.parseInt(alert.id())).isBetween(101, 150);
        });
        run(60, n -> PLATE);
        assertThat(line.alertRecords()).extracting(Alert::active).containsExactly(true, false);
        assertThat(line.alerts()).hasSize(1);
    }

    @Test
    void anOpenAlertFollowsTheWearAndIsQuietWhileNothingMoves() {
        line.teach(PLATE);
        run(100, n -> PLATE);
        run(110, n -> Washers.plate("", 4 - 0.002 * n));
        run(40, n -> Washers.plate("", 3.78));
        int updates = line.alertUpdates().size();
        run(100, n -> Washers.plate("", 3.78));

        Alert first = line.alertRecords().get(0);
        assertThat(first.value()).isLessThan(0.1);
        assertThat(line.alertUpdates().size()).isBetween(5, 40).isLessThanOrEqualTo(updates + 1);
        assertThat(line.alerts()).singleElement().satisfies(alert -> {
            assertThat(alert)
                    .extracting(Alert::key, Alert::id, Alert::raisedAt)
                    .containsExactly(first.key(), first.id(), first.raisedAt());
            assertThat(alert.value()).isBetween(0.22, 0.26);
            assertThat(alert.message())
                    .containsPattern(" mm, which is [78]\\d% of its limit of 0.3 mm: more material at hole 2");
        });
    }

    @Test
    void thePlaceIsWhereThePartsChangedAndNotWhereTheyAlwaysDiffered() {
        line.teach(PLATE);
        SimulatedCamera camera = new SimulatedCamera(1);
        for (int n = 0; n < 90; n++) {
            line.send(camera.shoot(Washers.plate("p" + n, n < 60 ? 3.85 : 3.78), camera.pose(PLATE, n % 2 == 0)));
            line.pass(1);
        }
        assertThat(line.settled().alerts())
                .extracting(Alert::place, Alert::direction)
                .containsExactly(tuple("hole 2", "MORE_MATERIAL"));
    }

    @Test
    void aMeasureDriftsEitherWayAndNeedsNoContours() {
        line.teach(Washers.gauged(WASHER, 9.9, 10.1));
        run(60, n -> WASHER);
        line.forgetContours();
        run(20, n -> Washers.drawing("", 10, 5.04));
        assertThat(line.alerts())
                .extracting(Alert::quantity, Alert::direction)
                .containsExactlyInAnyOrder(tuple("bore", "UP"), tuple(null, "LESS_MATERIAL"));

        line.edit(new GalleryEvent.Remove("washer"));
        assertThat(line.settled().alerts()).as("of a label that is gone").noneMatch(Alert::active);
    }

    @Test
    void aBurstThatIsReadOnePartitionAfterAnotherIsChartedInItsTrueOrder() {
        line.teach(WASHER);
        List<MatchEvent> answers = IntStream.range(0, 400)
                .mapToObj(n -> {
                    Shape part = Washers.seen(
                            Washers.drawing("", 10, 5 - 0.001 * Math.max(0, n - 200)), String.valueOf(n), random);
                    return line.answer(part, line.decide(part), n % 4);
                })
                .toList();
        for (int partition = 0; partition < 4; partition++) {
            for (int n = partition; n < answers.size(); n += 4) {
                line.write(answers.get(n), WatchRig.START.plusMillis(n));
            }
            line.pass(partition % 2);
        }
        assertThat(line.settled().alertRecords())
                .singleElement()
                .satisfies(alert -> assertThat(Integer.parseInt(alert.id())).isBetween(201, 260));
    }

    @Test
    void aLabelThatIsTaughtAgainHasNotDriftedButAnotherLabelsChangeHidesNothing() {
        line.teach(WASHER);
        run(60, n -> WASHER);
        line.teach(Washers.drawing("washer", 10, 5.1));
        run(60, n -> WASHER);
        assertThat(line.alerts()).isEmpty();

        line.teach(PLATE);
        run(20, n -> Washers.drawing("", 10, 4.9));
        assertThat(line.alerts()).extracting(Alert::kind).containsExactly(Alert.Kind.DRIFT);
    }

    @Test
    void aCameraThatIsCalibratedAgainHasNotDrifted() {
        line.teach(WASHER);
        for (double mmPerPixel : new double[] {1, 1.012}) {
            line.edit(new GalleryEvent.SetCamera(
                    "belt", Washers.camera(mmPerPixel).json()));
            run(60, n -> WASHER.withCamera("belt"));
        }
        assertThat(line.totals().verdicts()).containsOnlyKeys("MATCHED");
        assertThat(line.alerts()).isEmpty();
    }

    @Test
    void aJumpInRejectsIsOneAlertAndNoDrift() {
        line.teach(WASHER);
        run(120, n -> WASHER);
        run(30, n -> Washers.drawing("", 10, 4.5));
        assertThat(line.alertRecords())
                .extracting(Alert::kind, Alert::label)
                .containsExactly(tuple(Alert.Kind.REJECTS, null));
        run(170, n -> WASHER);
        assertThat(line.alerts()).singleElement().matches(alert -> !alert.active());
    }

    @Test
    void aRareLabelThatGoesBadIsSeenAmongTheOthers() {
        line.teach(WASHER, PLATE);
        run(120, n -> PLATE);
        run(400, n -> n % 30 == 0 ? Washers.plate("", 3.5) : WASHER);
        assertThat(line.alerts())
                .extracting(Alert::kind, Alert::label)
                .containsExactly(tuple(Alert.Kind.REJECTS, "plate"));
    }

    @Test
    void aCameraIsSilentByItsOwnPace() {
        Answer answer = line.decide(WASHER);
        Consumer<String> send = camera -> line.send(WASHER.withCapture(Capture.of(Map.of("camera", camera))), answer);
        send.accept("tried-once");
        for (int second = 0; second < 900; second++) {
            send.accept("fast");
            if (second % 30 == 0) {
                send.accept("slow");
            }
            line.pass(1);
        }
        line.pass(50);
        assertThat(line.alerts()).isEmpty();
        line.pass(200);
        assertThat(line.alertRecords())
                .extracting(Alert::kind, Alert::camera)
                .containsExactly(tuple(Alert.Kind.SILENT, "fast"));
        line.pass(400);
        send.accept("fast");
        assertThat(line.settled().alerts())
                .extracting(Alert::camera, Alert::active)
                .containsExactly(tuple("fast", false), tuple("slow", true));
    }
}
