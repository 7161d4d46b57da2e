package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.ELL;
import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static dev.shapeline.core.geometry.Rings.polar;
import static dev.shapeline.core.geometry.Rings.polygon;
import static dev.shapeline.core.match.rigid.Sorter.drawing;
import static dev.shapeline.core.match.rigid.Sorter.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PoseTest {
    private static Ring gear(int teeth) {
        return polar(8 * teeth, angle -> teeth / 2.0 + Math.max(-0.8, Math.min(0.8, 1.4 * Math.cos(teeth * angle))));
    }

    private static Ring keyed(double radius) {
        return polar(240, angle -> radius + (Math.abs(angle - 1) * radius < 1 ? 1 : 0));
    }

    static Stream<Arguments> parts() {
        Ring[] bolts = IntStream.range(0, 5)
                .mapToObj(i -> circle(14, 0, 1.5).moved(Similarity.of(1, 72 * i, 0, 0, false)))
                .toArray(Ring[]::new);
        return Stream.of(
                arguments("bracket", drawing("p", ELL), 1),
                arguments("plate", drawing("p", box(0, 0, 30, 18)), 2),
                arguments("chamfered square", drawing("p", Ring.of(1.5, 0, 30, 0, 30, 30, 0, 30, 0, 1.5)), 1),
                arguments("pinwheel", drawing("p", polar(240, a -> 12 + 2 * Math.sin(3 * a) + Math.sin(6 * a))), 3),
                arguments("nut", drawing("p", polygon(6, 9), circle(0, 0, 4)), 6),
                arguments("nut with a square hole", drawing("p", polygon(6, 12), box(-3, -3, 3, 3)), 2),
                arguments("gear", drawing("p", gear(37), circle(0, 0, 4)), 37),
                arguments("fine gear", drawing("p", gear(120), circle(0, 0, 4)), 120),
                arguments("keyed gear", drawing("p", gear(36), keyed(4)), 1),
                arguments("keyed fine gear", drawing("p", gear(72), keyed(4)), 1),
                arguments("flange", drawing("p", circle(0, 0, 20), bolts), 5),
                arguments("disc with a pin hole", drawing("p", circle(0, 0, 20), circle(12, 3, 0.7)), 1),
                arguments("disc with a lug", drawing("p", keyed(15)), 1),
                arguments("strip", drawing("p", box(0, 0, 90, 1.5)), 2),
                arguments("thin ring", drawing("p", circle(0, 0, 20), circle(0, 0, 19.3)), 0),
                arguments("washer", drawing("p", circle(0, 0, 9), circle(0, 0, 4)), 0));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("parts")
    void theAngleIsTrueAndWithinOnePeriod(String name, Shape part, int order) {
        Sorter sorter = new Sorter(part);
        SimulatedCamera camera = new SimulatedCamera(order);
        Point centre = part.outline().centroid();
        for (int shot = 0; shot < 12; shot++) {
            Similarity truth = camera.pose(part, false);
            Answer answer = sorter.sort(camera.shoot(part, truth));
            assertThat(answer.reason()).as(name).isNull();

            Pose pose = fit(answer).pose();
            assertThat(pose.symmetry()).isEqualTo(order);
            assertThat(pose.mirrored()).isFalse();
            assertThat(pose.toSimilarity().apply(centre).distance(truth.apply(centre)))
                    .isLessThan(0.6);
            if (order == 0) {
                assertThat(pose.rotationDeg()).isLessThan(1e-9);
            } else {
                assertThat(pose.rotationDeg()).isBetween(0.0, 360.0 / order);
                assertThat(Math.IEEEremainder(pose.rotationDeg() - truth.rotationDeg(), 360.0 / order))
                        .isBetween(-0.4, 0.4);
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("parts")
    void aPhotoHasTheSymmetryOfItsDrawing(String name, Shape part, int order) {
        Shape photo = new SimulatedCamera(7).shoot(part).withLabel(name).withTeaching(part.teaching());
        assertThat(fit(new Sorter(photo).sort(photo)).pose().symmetry()).isEqualTo(order);
    }

    @Property(tries = 20, seed = "4")
    void aCopyOfASampleIsAnsweredWithThatSampleWhereverItsListBegins(@ForAll long seed) {
        // Its vertices farthest out are several, and only rounding picks one.
        Ring upright = Ring.of(IntStream.range(0, 500)
                .boxed()
                .flatMapToDouble(i -> {
                    double angle = 2 * Math.PI * i / 500;
                    return DoubleStream.of(
                            Math.rint(61 * Math.cos(angle)), Math.rint(37 * Math.sin(angle) + 9 * Math.cos(2 * angle)));
                })
                .toArray());
        Shape sample = Shape.of("b", "bone", upright);
        Shape frame = sample.mapped(at -> new Point(at.x() + Math.rint(at.x() / 45), at.y()))
                .withId("a");
        SplittableRandom random = new SplittableRandom(seed);
        Shape copy = sample.moved(Rings.anyMove(random, false));

        assertThat(new Sorter(frame, sample).sort(copy).candidates().get(0).entryId())
                .isEqualTo("b");
    }

    @Test
    void aSmallNutIsNotTakenForRound() {
        Shape photo = new SimulatedCamera(3, 4).shoot(drawing("nut", polygon(6, 5), circle(0, 0, 2.5)));
        assertThat(fit(new Sorter(photo).sort(photo)).pose().symmetry()).isEqualTo(6);
    }

    @Test
    void theAngleHasNoSteps() {
        Sorter sorter = new Sorter(drawing("p", ELL));
        for (double angle = 10; angle < 13; angle += 0.13) {
            Answer answer = sorter.sort(drawing("q", ELL.moved(Similarity.of(1, angle, 0, 0, false))));
            assertThat(fit(answer).pose().rotationDeg() - angle).isBetween(-1e-4, 1e-4);
        }
    }

    @Test
    void thePickPointComesBackInQueryCoordinates() {
        Point pick = new Point(10, 25);
        Shape part = drawing("p", ELL).withTeaching(new Teaching(0.3, false, null, pick));
        SimulatedCamera camera = new SimulatedCamera(1);
        Similarity truth = camera.pose(part, true);
        assertThat(fit(new Sorter(part).sort(camera.shoot(part, truth))).pickPoint())
                .satisfies(
                        found -> assertThat(truth.apply(pick).distance(found)).isLessThan(0.3));
    }
}
