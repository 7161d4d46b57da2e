package dev.shapeline.core.gauge;

import static dev.shapeline.core.gauge.Gauging.distance;
import static dev.shapeline.core.gauge.Gauging.gauge;
import static dev.shapeline.core.gauge.Gauging.limited;
import static dev.shapeline.core.gauge.Gauging.measure;
import static dev.shapeline.core.gauge.Gauging.part;
import static dev.shapeline.core.gauge.Gauging.take;
import static dev.shapeline.core.gauge.Gauging.values;
import static dev.shapeline.core.shape.Measure.Kind.CONCENTRICITY;
import static dev.shapeline.core.shape.Measure.Kind.GREATEST_WIDTH;
import static dev.shapeline.core.shape.Measure.Kind.LEAST_WIDTH;
import static dev.shapeline.core.shape.Measure.Kind.LENGTH_UNDER_HEAD;
import static dev.shapeline.core.shape.Measure.Kind.MAJOR_DIAMETER;
import static dev.shapeline.core.shape.Measure.Kind.MINOR_DIAMETER;
import static dev.shapeline.core.shape.Measure.Kind.PITCH;
import static dev.shapeline.core.shape.Measure.Kind.PITCH_DIAMETER;
import static dev.shapeline.core.shape.Measure.Kind.RADIUS;
import static dev.shapeline.core.shape.Measure.Kind.ROUNDNESS;
import static dev.shapeline.core.shape.Measure.Kind.STRAIGHTNESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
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
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Screw;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class FastenerTest {
    private static final Screw M6 = new Screw(20, 1, 5.9, 4.72, 0, 9.6);
    private static final Shape ENTRY = part(M6.at(0));
    private static final Gauge THREAD = gauge(
            ENTRY,
            measure(PITCH, 3, 0, 17, 0),
            measure(MAJOR_DIAMETER, 3, 0, 17, 0),
            measure(MINOR_DIAMETER, 3, 0, 17, 0),
            measure(STRAIGHTNESS, 3, 0, 17, 0));

    private static final Gauge ISO = standard(ENTRY);

    @Property(tries = 40, seed = "1")
    void aThreadIsMeasuredAtAnyRollAndPitchWhenThePoseIsOff(
            @ForAll @DoubleRange(min = 0, max = 1) double roll,
            @ForAll @DoubleRange(min = 0.45, max = 2.1) double pitch,
            @ForAll @DoubleRange(min = 0, max = 0.8) double bend,
            @ForAll @DoubleRange(min = -3, max = 3) double offDeg,
            @ForAll boolean flipped) {
        double minor = 5.9 - 1.2 * pitch;
        Shape screw = turned(24, (x, side) -> radius(x / pitch + roll + side / 2, 5.9, minor), x -> bend * x * x / 400)
                .moved(Similarity.of(1, offDeg, 0, 0, false));
        Similarity pose = Similarity.of(1, 77, 5, 9, flipped);
        Shape seen = screw.moved(pose);

        double[] found = values(THREAD.measure(seen, Silhouette.of(seen), pose, 1));

        assertThat(found[0]).isCloseTo(pitch, within(0.002 * pitch));
        assertThat(found[1]).isCloseTo(5.9, within(0.01));
        assertThat(found[2]).isCloseTo(minor, within(0.01));
        assertThat(found[3]).isCloseTo(bend * 0.49 / 4, within(0.01));
    }

    @Test
    void aThreadInWholePixelsIsMeasuredAtAnyAngle() {
        SimulatedCamera camera = new SimulatedCamera(1, 20);
        for (int k = 0; k < 6; k++) {
            Shape screw = part(M6.at(k / 6.0));
            Similarity pose = camera.pose(screw, k % 2 == 0);
            Shape seen = camera.shoot(screw, pose);

            assertThat(values(THREAD.measure(seen, Silhouette.of(seen), pose, 1)))
                    .containsExactly(new double[] {1, 5.9, 4.72, 0}, within(0.05));
            assertThat(values(ISO.measure(seen, Silhouette.of(seen), pose, 1))[2])
                    .isCloseTo(values(take(ISO, screw, 1))[2], within(0.04));
        }
    }

    @Test
    void aThreadWhoseSecondHarmonicIsTheStrongerKeepsItsPitch() {
        Shape highAndLow = turned(
                20,
                (x, side) -> 2.6 + 0.16 * Math.cos(Math.PI * (x + side)) + 0.2 * Math.cos(2 * Math.PI * (x + side)),
                x -> 0);

        assertThat(values(take(THREAD, highAndLow, 1))[0]).isCloseTo(2, within(0.002));
    }

    @Test
    void whatCannotBeMeasuredNeverPasses() {
        Map.of(
                        "plain", turned(20, (x, side) -> 2.7, x -> 0),
                        "short", part(Screw.metric(6, 15).at(0.3)),
                        "one side stripped", turned(20, (x, side) -> side == 0 ? 2.4 : radius(x, 5.9, 4.7), x -> 0),
                        "two turns stripped",
                                turned(20, (x, side) -> x > 9 && x < 11 ? 2.4 : radius(x + side / 2, 5.9, 4.7), x -> 0),
                        "crossed", turned(20, (x, side) -> radius(x + side / 2 + (x > 10 ? 0.4 : 0), 5.9, 4.7), x -> 0),
                        "four pixels to a pitch", ENTRY.withGrid(new PixelGrid(0.25, 0)))
                .forEach((fault, screw) ->
                        assertThat(take(THREAD, screw, 1)).as(fault).noneMatch(Measurement::ok));
    }

    @Test
    void wornCrestsFailThoughTheMeanIsWithinItsLimits() {
        Shape worn =
                turned(20, (x, side) -> Math.min(x > 8 && x < 11 ? 2.83 : 3, radius(x + side / 2, 5.9, 4.7)), x -> 0);

        assertThat(values(take(THREAD, worn, 1))[1]).isBetween(5.82, 5.88);
        assertThat(take(ISO, worn, 1))
                .filteredOn(one -> !one.ok())
                .singleElement()
                .satisfies(major -> {
                    assertThat(major.name()).isEqualTo("major-diameter");
                    assertThat(major.value()).isCloseTo(5.66, within(0.02));
                });
    }

    @Test
    void theStandardsLimitsPassAGoodScrewAtEveryRollAndNoFaultyOne() {
        for (int k = 0; k < 10; k++) {
            double roll = k / 10.0;
            assertThat(take(ISO, part(M6.at(roll)), 1)).hasSize(4).allMatch(Measurement::ok);
            for (Screw bad : List.of(
                    new Screw(20, 1, 5.65, 4.67, 0, 9.6),
                    new Screw(20, 1, 6.05, 4.67, 0, 9.6),
                    new Screw(20, 25.4 / 24, 5.9, 4.67, 0, 9.6))) {
                assertThat(take(ISO, part(bad.at(roll)), 1)).anyMatch(one -> !one.ok());
            }
        }
        assertThatThrownBy(() -> MeasureProposals.thread(ENTRY, Silhouette.of(ENTRY), MetricThread.parse("M8")))
                .hasMessageContaining("which is not M8x1.25-6g");
    }

    @Test
    void blurDoesNotHideAnOversizeCrestNorFailAGoodOne() {
        for (double pixel : new double[] {0.05, 0.07}) {
            assertThat(take(ISO, blurred(6.0, pixel), 1))
                    .filteredOn(one -> !one.ok())
                    .extracting(Measurement::name)
                    .containsExactly("major-diameter");
            assertThat(take(ISO, blurred(5.81, pixel), 1)).allMatch(Measurement::ok);
            assertThat(take(ISO, blurred(5.77, pixel), 1)).anyMatch(one -> !one.ok());
        }
    }

    @Test
    void aCollarTwoPitchesBeforeAThreadDoesNotHideIt() {
        for (int side : new int[] {0, 1}) {
            Shape collared = turned(
                    24,
                    (x, on) -> x < 7.5 + on / 2 && Math.abs(x - 6 - on / 2) > 0.5 && on == side
                            ? 2.36
                            : radius(x - on / 2, 5.9, 4.72),
                    x -> 0);

            assertThat(take(standard(collared), collared, 1)).hasSize(4).allMatch(Measurement::ok);
        }
    }

    @Test
    void aShortScrewIsGaugedWhicheverWayItsSampleHasRolled() {
        Screw stubby = new Screw(8, 1, 5.9, 4.72, 0, 9.6);
        for (int taught = 0; taught < 4; taught++) {
            Gauge gauge = standard(part(stubby.at(taught / 4.0)));
            for (int k = 0; k < 7; k++) {
                assertThat(take(gauge, part(stubby.at(k / 7.0)), 1)).hasSize(4).allMatch(Measurement::ok);
            }
        }
    }

    @Property(tries = 60, seed = "1")
    void anyTwoPointsGiveAValueOrARefusal(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Shape drawing = random.nextBoolean() ? ENTRY : Catalogue.parts(8, seed).get(random.nextInt(8));
        Shape entry = random.nextBoolean() ? drawing : new SimulatedCamera(seed).shoot(drawing);
        Ring outline = entry.outline();
        Point middle = outline.centroid();
        for (Measure.Kind kind : List.of(PITCH, STRAIGHTNESS, LEAST_WIDTH, LENGTH_UNDER_HEAD)) {
            double reach = kind.onAxis() ? random.nextDouble() : 1;
            List<Point> at = random.ints(2, 0, outline.size())
                    .mapToObj(i -> new Point(
                            middle.x() + reach * (outline.x(i) - middle.x()),
                            middle.y() + reach * (outline.y(i) - middle.y())))
                    .toList();
            try {
                assertThat(take(gauge(entry, new Measure("m", kind, at, null, null)), entry, 1))
                        .allMatch(Measurement::ok);
            } catch (UnusableShapeException refusal) {
                assertThat(refusal).hasMessageStartingWith("measure \"m\": ");
            }
        }
    }

    /** The outline of a solid helix, where each place along it shows the farthest of all the sections round the axis. */
    @Test
    void thePitchDiameterIsTheSectionsAndNotTheShadows() {
        DoubleUnaryOperator section =
                x -> Math.max(2.3, Math.min(2.95, 2.65 + Math.sqrt(3) * (0.25 - Math.abs(Math.IEEEremainder(x, 1)))));
        Shape shadow = turned(
                20,
                (x, side) -> IntStream.rangeClosed(-40, 40)
                        .mapToDouble(
                                k -> Math.cos(k / 100.0) * section.applyAsDouble(x + side / 2 + k / (200 * Math.PI)))
                        .max()
                        .orElseThrow(),
                x -> 0);

        assertThat(values(take(gauge(ENTRY, measure(PITCH_DIAMETER, 3, 0, 17, 0)), shadow, 1))[0])
                .isCloseTo(5.3, within(0.003));
    }

    @Test
    void theChamferAndTheRunOutAreLeftOutOfAStretchThatWasPointedAtRoughly() {
        Gauge whole = gauge(ENTRY, limited(measure(MAJOR_DIAMETER, 0.3, 0.4, 19.8, -0.3), 5.88, 5.92));

        for (int k = 0; k < 10; k++) {
            assertThat(take(whole, part(M6.at(k / 10.0)), 1)).allMatch(Measurement::ok);
        }
    }

    @Test
    void aDistanceBetweenCrestsIsTakenAtTheCrestsAtAnyRoll() {
        Gauge crests = gauge(
                ENTRY, distance(10, -2.95, 10.5, 2.95), distance(5, -2.95, 15, -2.95), distance(10, 2.34, 10.5, -2.34));

        for (int k = 0; k < 10; k++) {
            assertThat(values(take(crests, part(M6.at(k / 10.0)), 1)))
                    .containsExactly(new double[] {5.9, 10, M6.minor()}, within(0.01));
        }
        assertThat(take(crests, turned(20, (x, side) -> 2.95, x -> 0), 1)).noneMatch(Measurement::ok);
    }

    @Test
    void aPlainShankHasAStraightnessAndWidths() {
        Gauge pin = gauge(
                turned(20, (x, side) -> 3, x -> 0),
                measure(STRAIGHTNESS, 2, 0.2, 18, -0.2),
                measure(GREATEST_WIDTH, 2, 0, 18, 0),
                measure(LEAST_WIDTH, 2, 0, 18, 0));
        Shape waisted = turned(20, (x, side) -> x > 5 && x < 6 ? 2.8 : x > 12 && x < 13 ? 3.1 : 3, x -> 0);
        Shape kinked = turned(20, (x, side) -> 3, x -> 0.03 * Math.abs(x - 10));
        Shape wavy = turned(20, (x, side) -> 3, x -> 0.1 * Math.cos(Math.PI * (x - 2) / 4));

        assertThat(values(take(pin, waisted, 1))).containsExactly(new double[] {0, 6.2, 5.6}, within(0.002));
        assertThat(values(take(pin, kinked, 1))[0]).isCloseTo(0.24, within(0.01));
        assertThat(values(take(pin, wavy, 1))[0]).isCloseTo(0.2, within(0.03));
    }

    @Test
    void theLengthUnderTheHeadRunsAlongTheShank() {
        Gauge length = gauge(ENTRY, measure(LENGTH_UNDER_HEAD, 0, 4, 20, 1));

        for (double mm : new double[] {16, 20, 20.3, 25}) {
            Shape leaning = part(Screw.metric(6, mm).at(0.4)).moved(Similarity.of(1, 2, 0.2, 0, false));
            assertThat(values(take(length, leaning, 1))[0]).isCloseTo(mm, within(0.005));
        }
    }

    @Test
    void roundEdgesHaveARadiusARoundnessAndAConcentricity() {
        Gauge washer = gauge(
                part(Rings.circle(0, 0, 6), Rings.circle(0, 0, 3)),
                measure(RADIUS, 3, 0),
                measure(ROUNDNESS, 6, 0),
                measure(CONCENTRICITY, 0, 0, 6, 0));
        Ring oval = Rings.circle(0, 0, 6).mapped(at -> new Point(at.x() * 1.02, at.y()));

        assertThat(values(take(washer, part(oval, Rings.circle(0.06, 0.08, 3.1)), 0)))
                .containsExactly(new double[] {3.1, 0.12, 0.2}, within(0.003));
        assertThat(take(washer, part(oval), 0)).extracting(Measurement::ok).containsExactly(false, true, false);
    }

    @Test
    void namesWhatAnEntryLacks() {
        Shape bolt = turned(30, (x, side) -> x < 15 ? 3 : radius(x + side / 2, 5.9, 4.7), x -> 0);
        Map.of(
                        measure(PITCH, 2, 0, 12, 0), "four full turns",
                        measure(PITCH, 20, 0, 22, 0), "four full turns",
                        measure(PITCH, 20, 0, 34, 0), "leaves the part",
                        measure(LEAST_WIDTH, 5, 0, 5, 0), "too near",
                        measure(STRAIGHTNESS, 2, 0, 28, 0), "most of its stretch must be thread",
                        measure(LENGTH_UNDER_HEAD, 5, 3, 30, 0), "underside of the head")
                .forEach((measure, cause) ->
                        assertThatThrownBy(() -> gauge(bolt, measure)).hasMessageContainingAll(measure.name(), cause));
        assertThatThrownBy(() -> gauge(ENTRY.withGrid(new PixelGrid(0.1, 0)), measure(MAJOR_DIAMETER, 3, 0, 17, 0)))
                .hasMessageContaining("pixels to a pitch, and this measure needs 13");
    }

    @Test
    void aScrewsMeasuresAreProposed() {
        assertThat(MeasureProposals.of(ENTRY, Silhouette.of(ENTRY)))
                .extracting(Measure::name)
                .contains("pitch", "major-diameter", "minor-diameter", "straightness", "length-under-head");
        assertThat(MeasureProposals.standardThread(ENTRY, Silhouette.of(ENTRY))).contains(MetricThread.parse("M6"));
    }

    private static Gauge standard(Shape entry) {
        return gauge(
                entry,
                MeasureProposals.thread(entry, Silhouette.of(entry), MetricThread.parse("M6"))
                        .toArray(Measure[]::new));
    }

    /** M6 with a pitch diameter of 5.3, outlined where a blur of 0.9 pixels leaves half of the light. */
    private static Shape blurred(double major, double pixel) {
        double sigma = 0.9 * pixel;
        DoubleUnaryOperator sharp = x ->
                Math.max(2.36, Math.min(major / 2, 2.664 + Math.sqrt(3) * (0.25 - Math.abs(Math.IEEEremainder(x, 1)))));
        DoubleUnaryOperator seen = x -> {
            double height = sharp.applyAsDouble(x);
            for (double step = sigma; step > 1e-4; step /= 2) {
                double dark = 0;
                for (int k = -12; k <= 12; k++) {
                    // The tanh stands for the normal distribution's integral.
                    dark += Math.exp(-k * k / 32.0)
                            * Math.tanh(0.85 * (sharp.applyAsDouble(x + k * sigma / 4) - height) / sigma);
                }
                height += Math.copySign(step, dark);
            }
            return height;
        };
        return turned(20, (x, side) -> seen.applyAsDouble(x + side / 2), x -> 0).withGrid(new PixelGrid(pixel, 0));
    }

    /** Of a thread with flat crests and roots, so many pitches from a crest. */
    private static double radius(double pitches, double major, double minor) {
        double fall = Math.max(0, Math.min(1, (2 * Math.abs(Math.IEEEremainder(pitches, 1)) - 0.13) / 0.71));
        return (major - fall * (major - minor)) / 2;
    }

    /** A shank under a head, by its radius at a place on side 0 or 1, and by how far its axis lies off. */
    private static Shape turned(double length, DoubleBinaryOperator radius, DoubleUnaryOperator axis) {
        DoubleStream.Builder xy = DoubleStream.builder();
        int steps = (int) (80 * length);
        for (int i = 0; i <= 2 * steps + 1; i++) {
            int side = i > steps ? 1 : 0;
            double x = length * (side == 1 ? 2 * steps + 1 - i : i) / steps;
            xy.add(x).add(axis.applyAsDouble(x) + (2 * side - 1) * radius.applyAsDouble(x, side));
        }
        DoubleStream.of(0, 4.8, -5.76, 4.8, -5.76, -4.8, 0, -4.8).forEach(xy);
        return part(Ring.of(xy.build().toArray()));
    }
}
