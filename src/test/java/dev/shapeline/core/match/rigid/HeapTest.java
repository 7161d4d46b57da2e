package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static dev.shapeline.core.match.rigid.Sorter.drawing;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.match.heap.HeapSigns;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.study.simulate.SimulatedHeap;
import dev.shapeline.testing.MemoryRegistry;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapTest {
    private static final List<Shape> HARDWARE = Catalogue.hardware();
    private static final Sorter SORTER = new Sorter(HARDWARE);
    private static final Shape WASHER = drawing("washer", circle(0, 0, 10), circle(0, 0, 4));
    private static final Shape ELL = drawing("ell", Rings.ELL);

    private final SimulatedCamera camera = new SimulatedCamera(1, 10);

    private static Shape at(Shape part, double x, double y) {
        return part.moved(Similarity.of(1, 0, x, y, false));
    }

    private static List<String> said(Answer answer) {
        return answer.members().stream()
                .map(one -> one.verdict() + (one.label() == null ? "" : " " + one.label()))
                .toList();
    }

    @Property(tries = 12, seed = "1")
    void partsThatTouchAreEachFoundInTheirPlace(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Shape> parts =
                random.ints(3, 0, HARDWARE.size()).mapToObj(HARDWARE::get).toList();
        SimulatedHeap.Layout heap = SimulatedHeap.push(parts, 0.4, random);
        Similarity view = camera.pose(heap.shape(), false);

        Answer answer = SORTER.sort(camera.shoot(heap.shape(), view));

        assertThat(answer.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(answer.cause()).isEqualTo(Cause.TOUCHING);
        assertThat(said(answer))
                .containsExactlyInAnyOrderElementsOf(
                        parts.stream().map(part -> "MATCHED " + part.label()).toList());
        assertThat(requireNonNull(answer.heap()).unexplained()).isLessThan(0.02);
        for (int i = 0; i < parts.size(); i++) {
            Point centre = parts.get(i).outline().centroid();
            Point truth = heap.poses().get(i).then(view).apply(centre);
            assertThat(answer.members())
                    .anyMatch(
                            one -> one.fit().pose().toSimilarity().apply(centre).distance(truth) < 1);
        }
    }

    @Test
    void aDozenAreFoundAndSoAreThreeWithoutAScale() {
        List<Shape> dozen = IntStream.range(0, 12)
                .mapToObj(i -> HARDWARE.get(i % HARDWARE.size()))
                .toList();
        Shape three = SimulatedHeap.push(HARDWARE.subList(6, 9), 0.4, new SplittableRandom(2))
                .shape();

        assertThat(said(SORTER.sort(camera.shoot(
                        SimulatedHeap.push(dozen, 0.4, new SplittableRandom(1)).shape()))))
                .containsExactlyInAnyOrderElementsOf(
                        dozen.stream().map(part -> "MATCHED " + part.label()).toList());
        assertThat(said(SORTER.atAnySize().sort(camera.shoot(three).withMmPerUnit(null))))
                .containsExactlyInAnyOrder("MATCHED link", "MATCHED bracket", "MATCHED lever");
    }

    @Test
    void aPartFromWhichNothingSticksOutIsNotSearched() {
        Shape bitten = drawing("q", Ring.of(0, 0, 25, 0, 25, 6, 37, 6, 37, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40));
        RigidIndex index = new RigidIndex().reindex(new Sorter(ELL, WASHER).pipeline.gallery());

        Workpiece query = new Workpiece(Sorter.EMPTY.teach(camera.shoot(bitten)));
        Proposal failed = index.propose(query, index.describe(query), 1);

        assertThat(failed.answer().cause()).isEqualTo(Cause.FLAW);
        assertThat(failed.first().forwards.share()).isLessThan(0.95);
        assertThat(HeapSigns.areIn(failed.first())).isFalse();
    }

    @Test
    void aGapBetweenPartsIsNobodysHoleAndTheClearanceIsMeasured() {
        Shape heap = SimulatedHeap.join(WASHER, at(WASHER, 19.8, 0), at(WASHER, 9.9, 17.15));

        Answer answer = new Sorter(WASHER).sort(camera.shoot(heap));

        assertThat(heap.holes()).hasSize(4);
        assertThat(said(answer)).containsExactly("MATCHED washer", "MATCHED washer", "MATCHED washer");
        assertThat(answer.members())
                .allSatisfy(one -> assertThat(one.clearance()).isCloseTo(9.8, within(0.1)));
    }

    @Test
    void aPartWhoseTellingFeatureIsHiddenIsAmbiguous() {
        Shape notched =
                drawing("notched", Ring.of(0, 0, 60, 0, 60, 3, 58, 3, 58, 7, 60, 7, 60, 10, 20, 10, 20, 40, 0, 40));
        Shape disc = drawing("disc", circle(0, 0, 12));
        Sorter sorter = new Sorter(ELL, notched, disc);

        assertThat(said(sorter.sort(camera.shoot(SimulatedHeap.join(ELL, at(disc, 66, 5))))))
                .containsExactlyInAnyOrder("AMBIGUOUS", "MATCHED disc");
        assertThat(said(sorter.sort(camera.shoot(SimulatedHeap.join(ELL, at(disc, 10, 50))))))
                .containsExactlyInAnyOrder("MATCHED ell", "MATCHED disc");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.2, -1.2})
    void aFlawedMemberIsNotMatched(double depth) {
        Shape flawed =
                drawing("q", Ring.of(0, 0, 30, 0, 30, depth, 32, depth, 32, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40));

        assertThat(said(new Sorter(ELL, WASHER).sort(camera.shoot(SimulatedHeap.join(flawed, at(WASHER, 10, 49.7))))))
                .containsExactlyInAnyOrder("OUT_OF_TOLERANCE ell", "MATCHED washer");
    }

    @Test
    void aFlawedMemberDoesNotVouchForWhatItHides() {
        Shape disc = drawing("disc", circle(0, 0, 12));
        Shape drilled = drawing("q", circle(0, 0, 12), circle(5, 0, 1));
        Sorter sorter = new Sorter(ELL, disc);

        assertThat(said(sorter.sort(camera.shoot(SimulatedHeap.join(ELL, at(disc, 66, 5))))))
                .containsExactlyInAnyOrder("MATCHED ell", "MATCHED disc");
        assertThat(said(sorter.sort(camera.shoot(SimulatedHeap.join(ELL, at(drilled, 66, 5))))))
                .containsExactlyInAnyOrder("AMBIGUOUS", "OUT_OF_TOLERANCE disc");
    }

    @Test
    void aLugIsNotMatchedWhereHalfAFlawedPartFitsTheStrangersBody() {
        Shape lug = drawing("disc", circle(0, 0, 6));
        Shape stranger = SimulatedHeap.join(
                drawing("q", box(0, 0, 30, 30)), at(lug, 34.5, 15), drawing("q", circle(-8, 15, 22)));
        Sorter sorter = new Sorter(lug, drawing("nut", box(0, 0, 30, 30), circle(15, 15, 2)));

        assertThat(said(sorter.sort(camera.shoot(stranger))))
                .containsExactlyInAnyOrder("AMBIGUOUS", "OUT_OF_TOLERANCE nut");
    }

    @Test
    void anUntaughtRelativeInAHeapIsNotMatched() {
        Shape longer = drawing("q", Ring.of(0, 0, 63, 0, 63, 10, 20, 10, 20, 40, 0, 40));
        Shape blank = drawing("q", circle(0, 0, 10));

        assertThat(said(new Sorter(ELL, WASHER).sort(camera.shoot(SimulatedHeap.join(longer, at(blank, 10, 49.7))))))
                .noneMatch(said -> said.startsWith("MATCHED"));
    }

    @Property(tries = 12, seed = "2")
    void withoutAScaleAWasherOfTheSameProportionsIsARival(@ForAll long seed) {
        Shape larger = drawing("larger", circle(0, 0, 12.5), circle(0, 0, 5));
        Shape heap = SimulatedHeap.push(List.of(WASHER, WASHER), 0.4, new SplittableRandom(seed))
                .shape();

        Answer answer =
                new Sorter(WASHER, larger).atAnySize().sort(camera.shoot(heap).withMmPerUnit(null));

        assertThat(said(answer)).containsExactly("AMBIGUOUS", "AMBIGUOUS");
    }

    @ParameterizedTest
    @ValueSource(doubles = {40, 50, 64})
    void withoutAScaleARelativeOfAnotherSizeDoesNotHideTheNeighbours(double radius) {
        DoubleFunction<Shape> washer = r -> drawing("washer-" + r, circle(0, 0, r), circle(0, 0, r / 2));
        Sorter sorter = new Sorter(washer.apply(40), washer.apply(50), washer.apply(64), ELL);
        Shape heap = SimulatedHeap.join(washer.apply(radius), at(ELL, radius - 0.4, -20));

        assertThat(said(sorter.atAnySize().sort(camera.shoot(heap).withMmPerUnit(null))))
                .containsExactlyInAnyOrder("AMBIGUOUS", "MATCHED ell");
    }

    @Test
    void aStrangerBesideAPartIsLeftUnexplained() {
        Answer answer = new Sorter(ELL)
                .sort(camera.shoot(SimulatedHeap.join(ELL, at(drawing("q", Rings.polygon(5, 18)), -17.5, 20))));

        assertThat(answer.cause()).isEqualTo(Cause.TOUCHING);
        assertThat(said(answer)).containsExactly("AMBIGUOUS");
        assertThat(requireNonNull(answer.heap()).unexplained()).isBetween(0.3, 0.4);
    }

    @Test
    void aStrangerThatTwoPartsCouldCoverIsNoHeap() {
        Sorter strips = new Sorter(drawing("long", box(0, 0, 60, 10)), drawing("wide", box(0, 0, 20, 40)));

        assertThat(strips.sort(camera.shoot(ELL)).members()).isEmpty();
    }

    @Test
    void cornersInWhichOnlyFlawedPartsFitMakeNoHeap() {
        Shape nut = drawing("nut", box(0, 0, 10, 10), circle(5, 5, 1.5));
        Shape blank = drawing("q", box(0, 0, 10, 10));
        Shape stranger = SimulatedHeap.join(drawing("q", circle(0, 0, 15)), at(blank, 13, -5), at(blank, -23, -5));

        assertThat(new Sorter(nut).sort(camera.shoot(stranger)).cause()).isEqualTo(Cause.NOTHING_FITS);
        assertThat(said(new Sorter(nut).sort(camera.shoot(SimulatedHeap.join(blank, at(blank, 9.5, 9.5))))))
                .containsExactly("OUT_OF_TOLERANCE nut", "OUT_OF_TOLERANCE nut");
    }

    @Test
    void lugsThatAreHalfAPartMakeNoHeapWithOrWithoutAScale() {
        Shape disc = drawing("disc", circle(0, 0, 9));
        Shape lugged = SimulatedHeap.join(
                drawing("q", Ring.of(0, 0, 50, 0, 58, 30, -6, 34)), at(disc, 25, -2), at(disc, 26, 34));
        Sorter sorter = new Sorter(disc);

        for (int i = 0; i < 4; i++) {
            Shape seen = camera.shoot(lugged);
            assertThat(sorter.sort(seen).cause()).isEqualTo(Cause.NOTHING_FITS);
            assertThat(sorter.atAnySize().sort(seen.withMmPerUnit(null)).cause())
                    .isEqualTo(Cause.NOTHING_FITS);
        }
    }

    @Test
    void withoutAScaleTheLobesOfAStrangerAreNoDiscsOfSomeSize() {
        Shape disc = drawing("disc", circle(0, 0, 9));
        Ring middle = Rings.polygon(8, 23.3);
        Shape lobed = SimulatedHeap.join(Stream.concat(
                        Stream.of(drawing("q", middle)),
                        IntStream.range(0, 8).mapToObj(i -> at(disc, middle.x(i), middle.y(i))))
                .toArray(Shape[]::new));

        assertThat(new Sorter(disc)
                        .atAnySize()
                        .sort(camera.shoot(lobed).withMmPerUnit(null))
                        .members())
                .isEmpty();
    }

    @Test
    void singlePartsAreNoHeapsAndASettingTurnsTheSearchOff() {
        Conveyor conveyor = new Conveyor(3);
        Pipeline off = new Pipeline(MatchSettings.of(Map.of("heaps", "false"))).with(SORTER.pipeline.gallery());
        Shape pair = camera.shoot(SimulatedHeap.push(HARDWARE.subList(2, 4), 0.4, new SplittableRandom(1))
                .shape());

        for (int i = 0; i < 20; i++) {
            assertThat(SORTER.sort(conveyor.next(i % 2 == 0 ? Conveyor.Kind.FLAWED : Conveyor.Kind.STRANGE)
                                    .shape())
                            .members())
                    .isEmpty();
        }
        assertThat(SORTER.sort(pair).members()).hasSize(2);
        assertThat(off.decide(pair).members()).isEmpty();
        assertThat(MatchSettings.parse(off.settingsText())).isEqualTo(off.settings());
    }

    @Test
    void membersSurviveTheWire() {
        Shape pair = camera.shoot(SimulatedHeap.join(WASHER, at(WASHER, 19.8, 0)));
        MatchEvent event =
                MatchEvent.of(new Sorter(WASHER).sort(pair), Contour.of(pair, 0), new Source("t", 0, 0), 1, "");
        MemoryRegistry registry = new MemoryRegistry();

        byte[] bytes = EventWriter.of(Codecs.MATCH, "t", registry).write(event);

        assertThat(event.answer().members()).hasSize(2);
        assertThat(new EventReader<>(Codecs.MATCH, registry).read(bytes)).isEqualTo(event);
    }
}
