package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static dev.shapeline.core.match.rigid.Sorter.fit;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LabelSamplesTest {
    private final SimulatedCamera camera = new SimulatedCamera(1, 10);

    /** A body with a lead whose tip is bent aside, and with a chip of some depth. */
    private static Shape sensor(double bend, double chip) {
        Ring outline = Ring.of(
                0, 0, 8, 0, 9, chip, 10, 0, 24, 0, 24, 5, 42, 5 + bend, 42, 7 + bend, 24, 7, 24, 16, 4, 16, 0, 12);
        return Shape.of("sensor", "sensor", outline, circle(7, 8, 2.5)).withMmPerUnit(1.0);
    }

    private List<Shape> samples(int count, double range) {
        return IntStream.range(0, count)
                .mapToObj(i -> camera.shoot(sensor(range * (2.0 * i / (count - 1) - 1), 0))
                        .withId("s" + i))
                .collect(Collectors.toList());
    }

    @Test
    void aLeadMayBendAsTheSamplesDoAndTheBodyMayNotChip() {
        Sorter sorter = new Sorter(samples(10, 2));

        for (double bend : new double[] {-2.3, -0.9, 0.45, 2.2}) {
            assertThat(sorter.says(camera.shoot(sensor(bend, 0)))).isEqualTo("MATCHED sensor");
            assertThat(sorter.says(camera.shoot(sensor(bend, 0.7)))).isEqualTo("OUT_OF_TOLERANCE sensor");
        }
        assertThat(sorter.says(camera.shoot(sensor(7, 0)))).doesNotStartWith("MATCHED");
        assertThat(new Sorter(samples(10, 0)).says(camera.shoot(sensor(1, 0)))).doesNotStartWith("MATCHED");
    }

    @Test
    void repeatsAreLeftOutOfTheSearchButALateOddSampleIsNot() {
        List<Shape> taught = samples(80, 0);
        taught.add(camera.shoot(sensor(0, 1.5)).withId("t-chipped"));

        List<RigidEntry> searched = DistinctSamples.of(
                taught.stream().map(Sorter.EMPTY::teach).map(RigidEntry::new).toList());
        Sorter sorter = new Sorter(taught);

        assertThat(searched)
                .hasSizeLessThan(30)
                .anyMatch(entry -> entry.specimen.id().equals("t-chipped"));
        assertThat(sorter.says(camera.shoot(sensor(0, 0)))).isEqualTo("MATCHED sensor");
        assertThat(sorter.says(camera.shoot(sensor(0, 1.5)))).isEqualTo("MATCHED sensor");
        assertThat(sorter.says(camera.shoot(sensor(1, 0)))).doesNotStartWith("MATCHED");
    }

    @Test
    void oneBadSampleDoesNotWidenTheOthers() {
        List<Shape> taught = samples(6, 0);

        taught.add(camera.shoot(sensor(0, 1.5)).withId("chipped"));
        Sorter sorter = new Sorter(taught);
        Shape good = camera.shoot(sensor(0, 0));

        assertThat(sorter.pipeline.decideWithBand(good).band()).isNotEmpty();
        assertThat(sorter.says(camera.shoot(sensor(0, -0.8)))).isEqualTo("OUT_OF_TOLERANCE sensor");
    }

    @Test
    void formsStayApart() {
        Shape flat =
                Shape.of("flat", "nut", Rings.polygon(6, 9), circle(0, 0, 4)).withMmPerUnit(1.0);
        Shape onEdge = Shape.of("edge", "nut", box(0, 0, 18, 8)).withMmPerUnit(1.0);
        List<Shape> taught = IntStream.range(0, 8)
                .mapToObj(i -> camera.shoot(i % 2 == 0 ? flat : onEdge).withId("n" + i))
                .toList();
        Sorter sorter = new Sorter(taught);

        assertThat(sorter.says(camera.shoot(flat))).isEqualTo("MATCHED nut");
        assertThat(sorter.says(camera.shoot(onEdge))).isEqualTo("MATCHED nut");
        assertThat(sorter.says(camera.shoot(onEdge.withRings(box(0, 0, 18, 10), List.of()))))
                .doesNotStartWith("MATCHED");
    }

    @Test
    void aLabelHasOneFrameAndOneSetOfMeasures() {
        Point pick = new Point(15, 4);
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(9.5, 8)), 4.9, 5.1);
        List<Shape> taught = samples(5, 2);
        taught.add(sensor(3, 0)
                .withId("z-drawing")
                .withTeaching(Teaching.NONE.withPickPoint(pick).withMeasures(List.of(bore))));
        Sorter sorter = new Sorter(taught);

        for (double bend : new double[] {-2, -1, 0, 1}) {
            Similarity truth = camera.pose(sensor(bend, 0), false);
            Answer answer = sorter.sort(camera.shoot(sensor(bend, 0), truth));

            assertThat(answer.label()).isEqualTo("sensor");
            assertThat(answer.candidates().get(0).entryId()).isEqualTo("z-drawing");
            assertThat(Math.IEEEremainder(fit(answer).pose().rotationDeg() - truth.rotationDeg(), 360))
                    .isCloseTo(0, within(0.3));
            assertThat(requireNonNull(fit(answer).pickPoint()).distance(truth.apply(pick)))
                    .isLessThan(1);
        }
        Shape wide = sensor(-2, 0).withRings(sensor(-2, 0).outline(), List.of(circle(7, 8, 2.59)));
        assertThat(sorter.sort(camera.shoot(wide)).cause()).isEqualTo(Cause.MEASURE);
    }

    @Test
    void symmetryIgnoresTheToleranceAndMayBeStated() {
        Shape rod = Shape.of(
                        "rod",
                        "rod",
                        Ring.of(0, -5, 10, -5, 10, -2, 40, -2, 40, -4, 50, -4, 50, 4, 40, 4, 40, 2, 10, 2, 10, 5, 0, 5))
                .withMmPerUnit(1.0);
        Similarity taughtAt = camera.pose(rod, false);
        Shape photo = camera.shoot(rod, taughtAt).withTeaching(Teaching.NONE.withTolerance(3.0));

        for (int shot = 0; shot < 6; shot++) {
            Similarity truth = camera.pose(rod, false);
            Pose pose = fit(new Sorter(photo).sort(camera.shoot(rod, truth))).pose();

            assertThat(pose.symmetry()).isEqualTo(1);
            assertThat(Math.IEEEremainder(pose.rotationDeg() - truth.rotationDeg() + taughtAt.rotationDeg(), 360))
                    .isCloseTo(0, within(0.5));
        }
        Sorter stated = new Sorter(photo.withTeaching(photo.teaching().withSymmetry(2)));
        assertThat(fit(stated.sort(camera.shoot(rod))).pose().symmetry()).isEqualTo(2);
    }
}
