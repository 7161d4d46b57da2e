package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.circle;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeTest {
    private static final Shape BRACKET = Shape.of("bracket", "bracket", Rings.ELL, circle(10, 25, 3));
    private static final PixelGrid PHOTO = new PixelGrid(1, 0);

    private final SimulatedCamera camera = new SimulatedCamera(1, 6);

    private Shape seen(double growth) {
        return camera.shoot(BRACKET.moved(Similarity.of(growth, 0, 0, 0, false)))
                .withMmPerUnit(null);
    }

    private Shape in(String unit, double growth) {
        Shape bare = seen(growth);
        return switch (unit) {
            case "mm" -> bare.withMmPerUnit(1 / 6.0);
            case "photo" -> bare.withGrid(PixelGrid.PIXEL_CENTRES);
            case "frame" -> bare.moved(Similarity.of(1, 0, 500, 500, false)).withFrame(new ImageSize(4000, 4000));
            case "staircase" -> bare;
            case "turned" -> bare.moved(Similarity.of(1, 33, 0, 0, false));
            case "typed" -> BRACKET.moved(Similarity.of(6 * growth, 0, 0, 0, false));
            case "any" -> bare.withMmPerUnit(1 / 6.0).withTeaching(Teaching.NONE.withAnySize(true));
            default -> bare.withTeaching(Teaching.NONE.withPixelsOf(unit));
        };
    }

    private static String outcome(Answer answer) {
        return answer.cause() == null ? "MATCHED" : answer.cause().name();
    }

    @ParameterizedTest
    @CsvSource({
        "mm, mm, MATCHED, WRONG_SIZE",
        "photo, frame, MATCHED, WRONG_SIZE",
        "staircase, photo, MATCHED, WRONG_SIZE",
        "staircase, staircase, MATCHED, WRONG_SIZE",
        "left, left, MATCHED, WRONG_SIZE",
        "photo, left, MATCHED, WRONG_SIZE",
        "typed, typed, MATCHED, MATCHED",
        "staircase, turned, MATCHED, MATCHED",
        "typed, staircase, MATCHED, MATCHED",
        "any, mm, MATCHED, MATCHED",
        "any, photo, MATCHED, MATCHED",
        "mm, any, MATCHED, WRONG_SIZE",
        "mm, photo, NO_SCALE, NO_SCALE",
        "mm, staircase, NO_SCALE, NO_SCALE",
        "photo, mm, NO_SCALE, NO_SCALE",
        "typed, mm, NO_SCALE, NO_SCALE",
        "typed, photo, NO_SCALE, NO_SCALE",
        "photo, turned, NO_SCALE, NO_SCALE",
        "left, right, NO_SCALE, NO_SCALE"
    })
    void theUnitsOfEntryAndQueryDecideWhetherSizeCounts(String entry, String query, String same, String larger) {
        Sorter sorter = new Sorter(in(entry, 1));

        assertThat(outcome(sorter.sort(in(query, 1)))).isEqualTo(same);
        assertThat(outcome(sorter.sort(in(query, 1.3)))).isEqualTo(larger);
    }

    @Test
    void aSizeThatCannotBeCheckedStillHasItsCandidatesItsPoseAndTheRemedy() {
        Answer answer = new Sorter(in("mm", 1)).sort(in("photo", 1.3));

        assertThat(answer.label()).isNull();
        assertThat(answer.candidates().get(0).label()).isEqualTo("bracket");
        assertThat(Sorter.fit(answer).pose().scale()).isCloseTo(1.3, within(0.01));
        assertThat(answer.reason()).contains("in pixels", "px across", "is in mm", "gallery resize");
    }

    @Test
    void aWrongSizeIsNamedAsItWasSeen() {
        assertThat(new Sorter(BRACKET.withMmPerUnit(1.0))
                        .sort(BRACKET.withMmPerUnit(2.0))
                        .reason())
                .contains("200% of its size, 144 mm across", "teach this size");
    }

    @Test
    void anUprightBoxIsInPixelsWhenItGoesPixelByPixel() {
        DoubleFunction<Shape> box = side -> Shape.of(
                "box",
                null,
                Rings.box(0, 0, 2 * side, side)
                        .resample((int) (6 * side))
                        .mapped(at -> new Point(Math.rint(at.x()), Math.rint(at.y()))));

        assertThat(new Sorter(box.apply(40)).sort(box.apply(60)).cause()).isEqualTo(Cause.WRONG_SIZE);
    }

    @Test
    void soIsOneThatLiesNearlyUprightWithOnlyItsCornersListed() {
        DoubleFunction<Shape> box = side -> Shape.of(
                "box",
                null,
                Ring.of(
                        0, 0, side, 0, side + 1, 1, 2 * side, 1, 2 * side, side, side, side, side - 1, side - 1, 0,
                        side - 1));

        assertThat(new Sorter(box.apply(140)).sort(box.apply(180)).cause()).isEqualTo(Cause.WRONG_SIZE);
    }

    @Test
    void eachCameraIsHeldToItsOwnSamplesAndAllShareThePickPoint() {
        Shape left = in("left", 1);
        Point grip = left.holes().get(0).centroid();
        Sorter sorter = new Sorter(
                left.withId("a").withTeaching(left.teaching().withPickPoint(grip)),
                in("right", 1.3).withId("b"));
        Shape part = in("right", 1.3);

        assertThat(outcome(sorter.sort(in("left", 1)))).isEqualTo("MATCHED");
        assertThat(outcome(sorter.sort(in("left", 1.3)))).isEqualTo("WRONG_SIZE");
        assertThat(outcome(sorter.sort(in("right", 1)))).isEqualTo("WRONG_SIZE");
        assertThat(requireNonNull(Sorter.fit(sorter.sort(part)).pickPoint())
                        .distance(part.holes().get(0).centroid()))
                .isLessThan(1);
    }

    @Test
    void inAGalleryOfTwoUnitsAPartOfTheOtherUnitIsNamedAndNoRival() {
        Shape washer = Shape.of("washer", "washer", circle(0, 0, 12), circle(0, 0, 6));
        Shape twice = washer.withId("twice").withLabel("twice").withMmPerUnit(2.0);
        Sorter sorter = new Sorter(camera.shoot(washer).withMmPerUnit(null), twice, BRACKET.withMmPerUnit(1.0));

        assertThat(sorter.says(camera.shoot(washer).withMmPerUnit(null))).isEqualTo("MATCHED washer");
        assertThat(outcome(sorter.sort(seen(1)))).isEqualTo("NO_SCALE");
    }

    private Sorter taughtAt(double... sizes) {
        return new Sorter(IntStream.range(0, sizes.length)
                .mapToObj(i -> seen(sizes[i]).withId("s" + i))
                .toList());
    }

    @Property(tries = 6, seed = "1")
    void aLabelWhoseSamplesDifferInSizeTakesTheSizesBetweenThem(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Sorter sorter = taughtAt(0.8, random.nextDouble(0.88, 0.96), random.nextDouble(1.02, 1.12), 1.25);

        assertThat(random.doubles(6, 0.8, 1.25).mapToObj(size -> outcome(sorter.sort(seen(size)))))
                .containsOnly("MATCHED");
        assertThat(Stream.of(0.74, 1.35, 2.0).map(size -> outcome(sorter.sort(seen(size)))))
                .containsOnly("WRONG_SIZE");
    }

    @Test
    void viewsOfTwoSizesAndOneOddSampleLetInNothingBetween() {
        assertThat(outcome(taughtAt(1, 1.5).sort(seen(1.25)))).isEqualTo("WRONG_SIZE");
        assertThat(outcome(taughtAt(1, 1, 1, 1.2, 1.2, 1.2).sort(seen(1.1)))).isEqualTo("WRONG_SIZE");
        assertThat(outcome(taughtAt(1, 1, 1, 1, 1.07).sort(seen(1.035)))).isEqualTo("WRONG_SIZE");
    }

    @Test
    void aMeasureInPixelsIsNotTakenUpByALearnedSize() {
        Shape first = BRACKET.moved(Similarity.of(6, 0, 0, 0, false)).withGrid(PHOTO);
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(78, 150)), null, null);
        Sorter sorter = new Sorter(
                first.withId("a").withTeaching(Teaching.NONE.withMeasures(List.of(bore))),
                seen(1.06).withId("b"));

        assertThat(Sorter.fit(sorter.sort(seen(1.03))).measurements().get(0).value())
                .isCloseTo(37.1, within(0.3));
    }
}
