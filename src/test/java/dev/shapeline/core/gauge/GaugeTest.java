package dev.shapeline.core.gauge;

import static dev.shapeline.core.gauge.Gauging.LINK;
import static dev.shapeline.core.gauge.Gauging.angle;
import static dev.shapeline.core.gauge.Gauging.diameter;
import static dev.shapeline.core.gauge.Gauging.distance;
import static dev.shapeline.core.gauge.Gauging.gauge;
import static dev.shapeline.core.gauge.Gauging.limited;
import static dev.shapeline.core.gauge.Gauging.link;
import static dev.shapeline.core.gauge.Gauging.part;
import static dev.shapeline.core.gauge.Gauging.take;
import static dev.shapeline.core.gauge.Gauging.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GaugeTest {
    private static final Measure[] MEASURES = {
        diameter(4, 0), distance(0, 0, 24, 0), distance(12, -8, 12, 8), angle(12, -8, 30.5, -4.5)
    };

    @Property(tries = 25, seed = "1")
    void aDrawingIsMeasuredExactlyInAnyPoseAndListing(@ForAll long seed, @ForAll boolean mirrored) {
        SplittableRandom random = new SplittableRandom(seed);
        double bore = random.nextDouble(6, 10);
        double pitch = random.nextDouble(22, 26);
        double top = random.nextDouble(7, 9);
        double end = random.nextDouble(33, 35);
        Similarity pose = Rings.anyMove(random, mirrored);
        Shape drawn = link(bore, pitch, top, end);
        Shape seen = drawn.withRings(Rings.relisted(drawn.outline(), 5, random), drawn.holes())
                .moved(pose)
                .withMmPerUnit(1 / pose.scale());
        // The pose is a little off, in size too: the part's own scale counts.
        Similarity found = Similarity.of(1.004, 0.2, 0.1, -0.1, false).then(pose);
        assertThat(values(gauge(LINK, MEASURES).measure(seen, Silhouette.of(seen), found, 1)))
                .containsExactly(
                        new double[] {bore, pitch, 8 + top, Math.toDegrees(Math.atan2(7, end - 27))}, within(0.005));
    }

    @Property(tries = 12, seed = "2")
    void wholePixelsAreMeasuredToHalfOfOne(@ForAll long seed, @ForAll boolean mirrored) {
        SimulatedCamera camera = new SimulatedCamera(seed);
        Similarity pose = camera.pose(LINK, mirrored);
        Shape seen = camera.shoot(LINK, pose);
        double[] values = values(gauge(LINK, MEASURES).measure(seen, Silhouette.of(seen), pose, 1));
        assertThat(Arrays.copyOf(values, 3))
                .containsExactly(new double[] {8, 24, 16}, within(0.5 / SimulatedCamera.PIXELS_PER_MM));
        assertThat(values[3]).isCloseTo(45, within(0.5));
    }

    @Property(tries = 40, seed = "3")
    void featuresAreFoundOnAnEntryThatWasTraced(@ForAll long seed) {
        SimulatedCamera camera = new SimulatedCamera(seed);
        Shape drawing =
                part(Ring.of(join(arc(0, 0, 10, 90, 270), new double[] {40, -10, 40, 10})), Rings.circle(0, 0, 3));
        Similarity pose = camera.pose(drawing, false);
        Measure[] moved = Stream.of(
                        diameter(-10, 0),
                        diameter(0, 0),
                        distance(-10, 0, 40, 3),
                        distance(40, -10, 40, 10),
                        angle(20, 10, 40, 0))
                .map(one -> new Measure(
                        one.name(),
                        one.kind(),
                        one.at().stream().map(pose::apply).toList(),
                        null,
                        null))
                .toArray(Measure[]::new);
        assertThat(values(gauge(camera.shoot(drawing, pose), moved).nominal()))
                .containsExactly(new double[] {20, 6, 50, 20, 90}, within(0.15));
    }

    @Test
    void withoutAScaleOnBothThePoseTakesUpTheSize() {
        Similarity pose = Similarity.of(7, 30, 0, 0, false);
        Shape seen = LINK.moved(pose);
        Shape unscaled = seen.withMmPerUnit(null);
        assertThat(values(
                        gauge(LINK.withMmPerUnit(2.0), diameter(4, 0)).measure(unscaled, Silhouette.of(seen), pose, 1)))
                .containsExactly(new double[] {16}, within(1e-5));
        assertThat(values(gauge(LINK.withMmPerUnit(null), diameter(4, 0)).measure(seen, Silhouette.of(seen), pose, 1)))
                .containsExactly(new double[] {8}, within(1e-5));
    }

    @Test
    void aDistanceIsSquareToAStraightEdgeAndLocalAlongIt() {
        Gauge gauge = gauge(
                LINK,
                distance(0, 0, 9, 8),
                distance(2, -8, 20, 8),
                distance(-9, -8, 34, 8),
                distance(0, 4, 0, 8),
                distance(12, -8, 12, 8));
        assertThat(values(gauge.nominal()))
                .containsExactly(new double[] {8, 16, Math.hypot(43, 16), 4, 16}, within(1e-4));
        Shape waisted = LINK.withRings(
                Ring.of(-9, -8, 27, -8, 34, -1, 34, 8, 16, 8, 15, 7.7, 9, 7.7, 8, 8, -9, 8), LINK.holes());
        assertThat(values(take(gauge, waisted, 1))[4]).isCloseTo(15.7, within(1e-4));
    }

    @Test
    void aBurrOrAKeywayDoesNotMoveADiameter() {
        Ring burred = Rings.polar(360, turn -> turn > 1 && turn < 1.8 ? 3.4 : 4);
        Ring keyed = Rings.polar(360, turn -> turn > 4 && turn < 4.7 ? 5 : 4);
        Gauge gauge = gauge(part(LINK.outline(), keyed), diameter(4, 0));
        assertThat(values(take(gauge, part(LINK.outline(), burred), 1)))
                .containsExactly(new double[] {8}, within(1e-4));
        assertThat(values(gauge.nominal())).containsExactly(new double[] {8}, within(1e-4));
    }

    @Test
    void coarseArcsAndSlotsAreMeasuredAtTheirVertices() {
        Ring slot = Ring.of(join(arc(10, 0, 2, 90, 270), arc(20, 0, 2, -90, 90)));
        Shape entry = part(LINK.outline(), Rings.polygon(12, 4), slot);
        assertThat(values(gauge(
                                entry,
                                diameter(0, 0),
                                diameter(22, 0),
                                distance(0, 0, 15, 0),
                                distance(8, 0, 22, 0),
                                distance(15, 2, 15, -2))
                        .nominal()))
                .containsExactly(new double[] {8, 4, 15, 14, 4}, within(0.01));
    }

    @Test
    void aMissingFeatureHasNoValueAndFails() {
        Gauge gauge = gauge(LINK, MEASURES);
        Ring unchamfered = Rings.box(-9, -8, 34, 8);
        for (Ring bore : List.of(
                Rings.circle(0, 0, 0.3),
                Rings.box(-3.5, -3.5, 3.5, 3.5),
                Rings.polygon(6, 4.3),
                Rings.circle(13, 0, 4))) {
            List<Measurement> found =
                    take(gauge, part(unchamfered, bore, LINK.holes().get(1)), 1);
            assertThat(found).extracting(Measurement::ok).containsExactly(false, false, true, false);
            assertThat(found).extracting(Measurement::value).containsExactly(null, null, 16.0, null);
        }
    }

    @Test
    void aNeighbourDoesNotStandInForAMissingSlot() {
        Shape comb =
                part(Ring.of(0, 0, 40, 0, 40, 9, 42, 9, 42, 0, 44, 0, 44, 9, 46, 9, 46, 0, 100, 0, 100, 20, 0, 20));
        Shape unslotted = part(Ring.of(0, 0, 44, 0, 44, 9, 46, 9, 46, 0, 100, 0, 100, 20, 0, 20));
        assertThat(take(gauge(comb, limited(distance(40, 4, 42, 4), 1.9, 2.1)), unslotted, 1)
                        .get(0)
                        .ok())
                .isFalse();
    }

    @Test
    void limitsIncludeTheirEnds() {
        Gauge gauge = gauge(LINK, limited(distance(12, -8, 12, 8), 16, 16.1));
        assertThat(Stream.of(7.99, 8.0, 8.1, 8.11)
                        .map(top -> take(gauge, link(8, 24, top, 34), 1).get(0).ok()))
                .containsExactly(false, true, true, false);
    }

    @Test
    void everyEqualFeatureOfASymmetricPartIsHeld() {
        Gauge gauge = gauge(flange(4, 4, 4, 4), limited(diameter(12, 10), 3.9, 4.1));
        for (int bad = 0; bad < 4; bad++) {
            double[] holes = {4, 4, 4, 4};
            holes[bad] = 4.2;
            assertThat(take(gauge, flange(holes), 4).get(0).ok()).isFalse();
            holes[bad] = 3.95;
            assertThat(values(take(gauge, flange(holes), 4))).containsExactly(new double[] {3.95}, within(1e-5));
        }
    }

    @Test
    void aSampleWhoseEqualHolesStraddleALimitStillHoldsThemAll() {
        Shape sample = flange(4, 3.98, 3.98, 3.98).withGrid(new PixelGrid(0.1, 0));
        assertThat(take(gauge(sample, limited(diameter(10, 10), 3.99, 4.1)), flange(4.05, 4.05, 4.2, 4.05), 4)
                        .get(0)
                        .ok())
                .isFalse();
    }

    @Test
    void measuresThatDifferTellTheOrientationsApart() {
        Gauge gauge = gauge(
                flange(4, 4, 4, 4),
                limited(diameter(10, 10), 4.05, 4.1),
                limited(diameter(-10, 10), 3.95, 4.01),
                limited(diameter(-10, -10), 3.95, 4.01),
                limited(diameter(10, -10), 3.95, 4.01));
        assertThat(take(gauge, flange(4, 4, 4.07, 4), 4)).allMatch(Measurement::ok);
        assertThat(take(gauge, flange(4, 4, 4, 4), 4))
                .filteredOn(one -> !one.ok())
                .hasSize(1);
        assertThat(take(gauge, flange(4.07, 4, 4.07, 4), 4))
                .filteredOn(one -> !one.ok())
                .hasSize(1);
    }

    @Test
    void aBadHoleCannotHideByLyingFlipped() {
        Similarity askew = Similarity.of(1, 37, 5, 9, false);
        DoubleFunction<Shape> plate = right -> part(
                        Ring.of(-20, 0, 20, 0, 10, 15, -10, 15), Rings.circle(-8, 6, 2), Rings.circle(8, 6, right / 2))
                .moved(askew);
        Point left = askew.apply(new Point(-8, 6));
        Gauge gauge = gauge(plate.apply(4), limited(diameter(left.x(), left.y()), 3.9, 4.1));
        assertThat(values(take(gauge, plate.apply(4.05), 1))).containsExactly(new double[] {4}, within(1e-5));
        assertThat(take(gauge, plate.apply(4.2), 1).get(0).ok()).isFalse();
    }

    @Test
    void aRoundPartIsGaugedAllRound() {
        Gauge gauge = gauge(
                part(Rings.circle(0, 0, 10), Rings.circle(0, 0, 5)),
                diameter(10, 0),
                limited(distance(5, 0, 10, 0), 4.9, 5.1));
        List<Measurement> found = take(gauge, part(Rings.circle(0, 0, 10), Rings.circle(0, 0.2, 5)), 0);
        assertThat(found).extracting(Measurement::ok).containsExactly(true, false);
        assertThat(Math.abs(values(found)[1] - 5)).isCloseTo(0.2, within(0.01));
    }

    private static Shape flange(double... holes) {
        return part(
                Rings.box(-15, -15, 15, 15),
                IntStream.range(0, 4)
                        .mapToObj(k -> Rings.circle(10, 10, holes[k] / 2).moved(Similarity.of(1, 90 * k, 0, 0, false)))
                        .toArray(Ring[]::new));
    }

    private static double[] join(double[] first, double[] second) {
        return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }

    private static double[] arc(double x, double y, double radius, int fromDeg, int toDeg) {
        return IntStream.rangeClosed(fromDeg / 5, toDeg / 5)
                .mapToDouble(k -> Math.toRadians(5 * k))
                .flatMap(turn -> DoubleStream.of(x + radius * Math.cos(turn), y + radius * Math.sin(turn)))
                .toArray();
    }
}
