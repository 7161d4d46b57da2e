package dev.shapeline.core.shape;

import static dev.shapeline.core.geometry.Rings.ELL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SilhouetteTest {
    private static Shape shape(Ring outline, Ring... holes) {
        return Shape.of("s", null, outline, holes);
    }

    private static Shape framed(double x, double y) {
        return shape(ELL.moved(Similarity.of(1, 0, x, y, false))).withFrame(new ImageSize(640, 480));
    }

    static Stream<Arguments> unusable() {
        return Stream.of(
                arguments(shape(Ring.of()), "at least 3 points"),
                arguments(shape(Ring.of(1, 1, 2, 2)), "at least 3 points"),
                arguments(shape(Ring.of(1, 1, 1, 1, 1, 1)), "no area"),
                arguments(shape(Ring.of(0, 0, 5, 5, 10, 10)), "no area"),
                arguments(shape(Ring.of(0, 0, 5, 0, 10, 0, 3, 0)), "no area"),
                arguments(shape(Ring.of(0, 0, 9, 0, 9, 9, 9, 0)), "no area"),
                arguments(shape(Ring.of(0, 0, 40, 40, 40, 0, 0, 40)), "crosses itself"),
                arguments(shape(Ring.of(0, 0, 50, 45, 50, 0, 0, 40)), "crosses itself"),
                arguments(shape(Ring.of(0, 0, 9, 0, Double.NaN, 9)), "not a pair of numbers"),
                arguments(shape(ELL, Ring.of(1, 1, 2, 1, 1e300, 2)), "not a pair of numbers"),
                arguments(shape(ELL, Rings.circle(500, 0, 3)), "outside the outline"),
                arguments(shape(ELL).withMmPerUnit(0.0), "mmPerUnit"),
                arguments(shape(ELL).withTeaching(Teaching.NONE.withTolerance(-1.0)), "tolerance"),
                arguments(shape(Rings.polygon(Limits.POINTS + 1, 9)), "the limit is"),
                arguments(shape(ELL).withRings(ELL, Collections.nCopies(Limits.HOLES + 1, ELL)), "the limit is"),
                arguments(framed(0, 100), "left edge"),
                arguments(framed(100, -5), "top edge"),
                arguments(framed(579, 100), "right edge"),
                arguments(framed(100, 440), "bottom edge"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("unusable")
    void refusesWithTheCause(Shape shape, String cause) {
        assertThatThrownBy(() -> Silhouette.of(shape))
                .isInstanceOf(UnusableShapeException.class)
                .hasMessageContaining(cause);
    }

    static Stream<Ring> ellsInDisguise() {
        return Stream.of(
                ELL.reversed(),
                ELL.startingAt(4),
                Ring.of(0, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40, 0, 0),
                Ring.of(0, 0, 0, 0, 60, 0, 60, 0, 60, 10, 40, 10, 40, 10, 20, 10, 20, 40, 0, 40),
                Ring.of(0, 0, 30, 0, 30, -15, 30, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40),
                Ring.of(30, -15, 30, -4, 30, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40, 0, 0, 30, 0, 30, -9),
                Ring.of(0, 0, 60, 0, 70, 0, 70, -9, 70, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40),
                Ring.of(0, 0, 10, 0, 10, 20, 10, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40));
    }

    @ParameterizedTest
    @MethodSource("ellsInDisguise")
    void cleansToTheSameRing(Ring given) {
        assertThat(Silhouette.of(shape(given))).isEqualTo(Silhouette.of(shape(ELL)));
    }

    @Test
    void aPixelClearOfTheFrameIsEnough() {
        assertThat(Silhouette.of(framed(1, 438)).outline().size()).isEqualTo(6);
    }

    @Property(tries = 60, seed = "1")
    void slitsLeadToHolesFromAnyStart(@ForAll long seed) {
        Ring slit = Ring.of(
                0, 0, 10, 10, 10, 20, 20, 20, 20, 10, 10, 10, 0, 0, 60, 0, 60, 40, 50, 30, 50, 20, 40, 20, 40, 30, 50,
                30, 60, 40, 0, 40);
        SplittableRandom random = new SplittableRandom(seed);
        Similarity move = Rings.anyMove(random, false);
        Silhouette found = Silhouette.of(shape(Rings.relisted(slit, 3, random).moved(move)));

        double perArea = 1 / (move.scale() * move.scale());
        assertThat(found.outline().signedArea() * perArea).isCloseTo(2400, within(1e-3));
        assertThat(found.outline().perimeter() / move.scale()).isCloseTo(200, within(1e-3));
        assertThat(found.holes())
                .hasSize(2)
                .allSatisfy(hole -> assertThat(hole.signedArea() * perArea).isCloseTo(100, within(1e-3)));
    }

    @Test
    void aLobeOnAThinNeckIsNotAHole() {
        Silhouette found = Silhouette.of(shape(Ring.of(0, 0, 9, 0, 9, 9, 15, 9, 15, 15, 9, 15, 9, 9, 0, 9)));
        assertThat(found.holes()).isEmpty();
        assertThat(found.outline().signedArea()).isEqualTo(81 + 36);
    }

    @Property(tries = 30, seed = "2")
    void theGridOfATracedOutlineSurvivesAnyMove(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Ring traced =
                new SimulatedCamera(seed).shoot(Catalogue.parts(1, seed).get(0)).outline();
        Similarity move = Rings.anyMove(random, random.nextBoolean());
        PixelGrid grid = Silhouette.of(shape(Rings.relisted(traced, 2, random).moved(move)))
                .grid();
        assertThat(grid.step() / move.scale()).isCloseTo(1, within(1e-3));
        assertThat(grid.inset()).isPositive();
    }

    static Stream<Ring> drawingsInWholeNumbers() {
        return Stream.of(
                ELL.resample(200),
                Ring.of(1, 0, 39, 0, 40, 1, 40, 19, 39, 20, 1, 20, 0, 19, 0, 1),
                Ring.of(0, 0, 9, 0, 9, 1, 19, 1, 19, 2, 29, 2, 29, 8, 19, 8, 19, 9, 9, 9, 9, 10, 0, 10));
    }

    @ParameterizedTest
    @MethodSource("drawingsInWholeNumbers")
    void aDrawingHasNoGrid(Ring drawing) {
        assertThat(Silhouette.of(shape(drawing)).grid()).isEqualTo(PixelGrid.NONE);
    }
}
