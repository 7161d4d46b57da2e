package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.ELL;
import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static dev.shapeline.core.geometry.Rings.polygon;
import static dev.shapeline.core.match.rigid.Sorter.drawing;
import static dev.shapeline.core.match.rigid.Sorter.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    private static final Similarity FLIP = Similarity.of(1, 40, 100, 100, true);
    private static final Shape LEFT = drawing("left", ELL);
    private static final Shape M5 = drawing("M5", polygon(6, 4.6), circle(0, 0, 2.5));
    private static final Shape M6 = drawing("M6", polygon(6, 5.52), circle(0, 0, 3));
    private static final Ring PLATE = box(0, 0, 60, 40);

    private final SimulatedCamera camera = new SimulatedCamera(1);

    @Test
    void sizeCountsWhenBothSidesAreCalibrated() {
        assertThat(new Sorter(M5, M6).says(camera.shoot(M5))).isEqualTo("MATCHED M5");
        assertThat(new Sorter(M5, M6).says(camera.shoot(M6))).isEqualTo("MATCHED M6");

        Answer other = new Sorter(M5).sort(camera.shoot(M6));
        assertThat(other.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(other.reason()).contains("the shape of M5 at 120% of its size");
    }

    @Test
    void sizeIsFreeWhenNeitherSideHasAUnit() {
        Shape bare = camera.shoot(M6).withMmPerUnit(null);
        assertThat(new Sorter(M5.withMmPerUnit(null)).says(bare)).isEqualTo("MATCHED M5");

        Answer both = new Sorter(M5.withMmPerUnit(null), M6.withMmPerUnit(null)).sort(bare);
        assertThat(both.verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(both.label()).isNull();
        assertThat(both.reason()).contains("M5", "M6");
        assertThat(both.runnerUp()).isEqualTo(both.candidates().get(1));
    }

    @Test
    void holesCountByNumberPlaceAndShape() {
        List<Shape> plates = List.of(
                drawing("blank", PLATE),
                drawing("round", PLATE, circle(15, 12, 4)),
                drawing("moved", PLATE, circle(16, 12, 4)),
                drawing("square", PLATE, box(11.5, 8.5, 18.5, 15.5)),
                drawing("pin", PLATE, circle(15, 12, 4), circle(40, 30, 0.5)),
                drawing("two", PLATE, circle(15, 12, 4), circle(45, 12, 4)));
        for (Shape plate : plates) {
            List<Shape> others = new ArrayList<>(plates);
            others.remove(plate);
            assertThat(new Sorter(plates).says(camera.shoot(plate))).isEqualTo("MATCHED " + plate.label());
            assertThat(new Sorter(others).says(camera.shoot(plate))).doesNotStartWith("MATCHED");
        }
    }

    @Test
    void aMissingHoleIsNamedEvenWithinALooseTolerance() {
        Shape loose = drawing("plate", PLATE, circle(2.5, 20, 1.5)).withTeaching(Teaching.NONE.withTolerance(5.0));
        Shape larger = drawing("plate", PLATE, circle(4, 20, 3)).withTeaching(Teaching.NONE.withTolerance(8.0));
        for (Shape entry : List.of(loose, larger)) {
            Answer answer = new Sorter(entry).sort(drawing("q", PLATE));
            assertThat(answer.verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
            assertThat(answer.reason()).startsWith("has 0 holes where plate has 1: a hole of");
        }
    }

    @Test
    void dustIsIgnoredOnEitherSide() {
        Shape clean = camera.shoot(LEFT);
        Point inside = fit(new Sorter(LEFT).sort(clean)).pose().toSimilarity().apply(new Point(10, 10));
        Shape dusty = clean.withRings(
                clean.outline(), List.of(polygon(4, 1).moved(Similarity.of(1, 0, inside.x(), inside.y(), false))));

        assertThat(new Sorter(LEFT).says(dusty)).isEqualTo("MATCHED left");
        assertThat(new Sorter(dusty.withLabel("left")).says(camera.shoot(LEFT))).isEqualTo("MATCHED left");
        assertThat(new Sorter(LEFT).says(drawing("q", ELL, circle(10, 10, 0.1))))
                .isEqualTo("MATCHED left");
    }

    @Test
    void aFlippedPartIsAcceptedRejectedOrRelabelled() {
        Shape flipped = LEFT.moved(FLIP);
        Answer accepted = new Sorter(LEFT).sort(flipped);
        assertThat(accepted.label()).isEqualTo("left");
        assertThat(fit(accepted).pose().mirrored()).isTrue();

        Sorter rejecting = new Sorter(LEFT.withTeaching(new Teaching(0.3, true, null, null)));
        assertThat(rejecting.says(LEFT)).isEqualTo("MATCHED left");
        assertThat(rejecting.says(flipped)).isEqualTo("UNKNOWN");
        assertThat(rejecting.sort(flipped).reason()).contains("turn it over");

        Sorter relabelling = new Sorter(LEFT.withTeaching(new Teaching(0.3, false, "right", null)));
        assertThat(relabelling.says(LEFT)).isEqualTo("MATCHED left");
        assertThat(relabelling.says(flipped)).isEqualTo("MATCHED right");
    }

    @Test
    void whereBothHandsAreTaughtThePlainFitStands() {
        Shape right = drawing("right", ELL.moved(FLIP));
        for (int shot = 0; shot < 5; shot++) {
            for (Shape hand : List.of(LEFT, right)) {
                Answer answer = new Sorter(LEFT, right).sort(camera.shoot(hand, camera.pose(hand, false)));
                assertThat(answer.label()).isEqualTo(hand.label());
                assertThat(fit(answer).pose().mirrored()).isFalse();
            }
        }
    }

    @Test
    void aPartThatIsItsOwnMirrorImageIsNeverFlipped() {
        Shape tee = drawing("tee", Ring.of(0, 0, 30, 0, 30, 8, 19, 8, 19, 30, 11, 30, 11, 8, 0, 8));
        Sorter sorter = new Sorter(tee.withTeaching(new Teaching(0.3, true, null, null)));
        for (int shot = 0; shot < 10; shot++) {
            assertThat(sorter.says(camera.shoot(tee, camera.pose(tee, true)))).isEqualTo("MATCHED tee");
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.5, -1.5})
    void aChipOrBurrIsMeasuredAndPlaced(double depth) {
        Shape flawed =
                drawing("q", Ring.of(0, 0, 28, 0, 28, depth, 34, depth, 34, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40));
        Similarity pose = camera.pose(flawed, false);
        Answer answer = new Sorter(LEFT, M5).sort(camera.shoot(flawed, pose));
        Deviation deviation = fit(answer).deviation();

        assertThat(answer.verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
        assertThat(answer.label()).isEqualTo("left");
        assertThat(answer.reason()).startsWith(depth > 0 ? "material missing" : "extra material");
        assertThat(deviation.max()).isCloseTo(1.5, within(0.15));
        assertThat(pose.inverse().apply(new Point(deviation.x(), deviation.y())).distance(new Point(31, 0)))
                .isLessThan(3.6);
    }

    @Test
    void aBurrThinnerThanTheSamplingIsFound() {
        Shape hair = drawing("q", Ring.of(0, 0, 30, 0, 30.02, -0.35, 30.04, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40));
        assertThat(new Sorter(LEFT).says(hair)).isEqualTo("OUT_OF_TOLERANCE left");
    }

    @Test
    void touchingPartsAreNotMatched() {
        Shape pair = drawing(
                "q",
                Ring.of(
                        0, 0, 60, 0, 60, 10, 20, 10, 20, 40, 12, 40, 12, 41, 32, 41, 32, 66, 2, 66, 2, 41, 8, 41, 8, 40,
                        0, 40));
        Answer answer = new Sorter(LEFT, M5, drawing("plate", PLATE)).sort(camera.shoot(pair));
        assertThat(answer.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(answer.reason()).contains("left", "touching");
    }

    @Test
    void aTwinIsFoundBehindAnyNumberOfSamples() {
        List<Shape> gallery = new ArrayList<>(List.of(LEFT.withId("z").withLabel("twin")));
        for (int i = 0; i < 300; i++) {
            gallery.add(LEFT.withId("sample-" + i));
        }
        assertThat(new Sorter(gallery).says(camera.shoot(LEFT))).isEqualTo("AMBIGUOUS");
    }

    @Test
    void aLooseToleranceDoesNotTakeAnotherLabelsFlawedPart() {
        Shape loose = drawing("loose", box(0, 0, 61.5, 40)).withTeaching(Teaching.NONE.withTolerance(3.0));
        Shape chipped = drawing("q", Ring.of(0, 0, 28, 0, 29, 1, 30, 0, 60, 0, 60, 40, 0, 40));
        assertThat(new Sorter(drawing("tight", PLATE), loose).says(chipped)).isEqualTo("OUT_OF_TOLERANCE tight");
    }

    @Test
    void aStrangerStillGetsCandidatesInOrder() {
        Answer answer = new Sorter(LEFT, M5, M6, drawing("plate", PLATE)).sort(drawing("q", polygon(3, 25)));
        assertThat(answer.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(answer.candidates())
                .hasSize(3)
                .extracting(Candidate::distance)
                .isSorted();
        assertThat(answer.runnerUp()).isEqualTo(answer.candidates().get(1));
    }

    @Test
    void anEmptyGalleryKnowsNothing() {
        assertThat(new Sorter().says(LEFT)).isEqualTo("UNKNOWN");
    }
}
