package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

/** What real photos bring: lint at any place, and short wood screws with no two teeth alike. In pixels. */
class FrontLitLimitsTest {
    private static final Tracing FRONT_LIT = Tracing.by(Tracing.Way.EDGES).withStep(0.3);
    private static final int LENGTH = 420;
    private static final double PITCH = 36;

    /** A body along x, with its half-widths below and above. */
    private static Shape body(String id, DoubleUnaryOperator one, DoubleUnaryOperator other) {
        DoubleStream there = IntStream.rangeClosed(0, LENGTH)
                .boxed()
                .flatMapToDouble(x -> DoubleStream.of(x, -one.applyAsDouble(x)));
        DoubleStream back = IntStream.rangeClosed(0, LENGTH)
                .map(x -> LENGTH - x)
                .boxed()
                .flatMapToDouble(x -> DoubleStream.of(x, other.applyAsDouble(x)));
        Ring ring = Ring.of(DoubleStream.concat(there, back).toArray());
        return Shape.of(id, "part", ring.resample((int) ring.perimeter())).withGrid(new PixelGrid(1, 0));
    }

    private static double bump(double x, double at, double halfWidth) {
        return Math.max(0, 1 - Math.abs(x - at) / halfWidth);
    }

    private static Shape wedge(String id, double at, double height, double halfWidth) {
        return body(id, x -> 30 + height * bump(x, at, halfWidth), x -> 30 + x / 10);
    }

    /** Eight samples, so many of which have lint 5 pixels high, each at a place of its own. */
    private static Sorter wedges(int linted, Tracing tracing) {
        return wedges(linted, 5, tracing);
    }

    private static Sorter wedges(int linted, double height, Tracing tracing) {
        return new Sorter(IntStream.range(0, 8)
                .mapToObj(i -> wedge("s" + i, 40 + 45 * i, i >= 8 - linted ? height : 0, 4)
                        .withTeaching(Teaching.NONE.withTracing(tracing)))
                .toArray(Shape[]::new));
    }

    @Test
    void lintLikeThatOnTheSamplesPassesAnywhereButNothingLargerWiderOrMissing() {
        Sorter sorter = wedges(3, FRONT_LIT);
        assertThat(sorter.sort(wedge("lint", 110, 5, 4)).reason()).isNull();
        assertThat(sorter.says(wedge("burr", 110, 9, 4))).doesNotStartWith("MATCHED");
        assertThat(sorter.says(wedge("bulge", 110, 5, 60))).doesNotStartWith("MATCHED");
        assertThat(sorter.says(wedge("chip", 110, -5, 4))).doesNotStartWith("MATCHED");
    }

    @Test
    void neitherOneSampleNorSilhouettesExcuseABurr() {
        assertThat(wedges(1, FRONT_LIT).says(wedge("burr", 110, 5, 4))).doesNotStartWith("MATCHED");
        assertThat(wedges(3, Tracing.PLAIN).says(wedge("burr", 110, 5, 4))).doesNotStartWith("MATCHED");
    }

    @Test
    void notchedSamplesExcuseANotchOnlyWhereGlintsBreakTheOutline() {
        Shape notched = wedge("notch", 110, -5, 4);
        assertThat(wedges(3, -5, FRONT_LIT).says(notched)).doesNotStartWith("MATCHED");
        assertThat(wedges(3, -5, FRONT_LIT.withWay(Tracing.Way.BROKEN_EDGES)).says(notched))
                .startsWith("MATCHED");
    }

    @Test
    void aDrawnThreadDoesNotDeviateFromItself() {
        Shape drawn = Shape.of(
                        "screw",
                        "part",
                        Ring.of(IntStream.range(0, 4 * LENGTH)
                                .boxed()
                                .flatMapToDouble(i -> i < 2 * LENGTH
                                        ? DoubleStream.of(i / 2.0, -flank(i / 2.0, 0.5, -LENGTH))
                                        : DoubleStream.of(
                                                2 * LENGTH - i / 2.0, flank(2 * LENGTH - i / 2.0, 0, -LENGTH)))
                                .toArray()))
                .withMmPerUnit(0.1);
        assertThat(requireNonNull(new Sorter(drawn).sort(drawn).fit())
                        .deviation()
                        .max())
                .isLessThan(0.01);
    }

    /** The point is at x = 0. Teeth about {@code crushed} have half their height. */
    private static Shape woodScrew(double roll, double crushed) {
        return body("screw", x -> flank(x, roll, crushed), x -> flank(x, roll + 0.5, -LENGTH));
    }

    private static double flank(double x, double roll, double crushed) {
        double core = 26 - 25 * Math.pow(Math.max(0, 1 - x / 190), 2) + Math.max(0, x - 385);
        double depth =
                15 * Math.max(0, 1 - Math.pow((x - 150) / 135, 2)) * (Math.abs(x - crushed) < PITCH / 2 ? 0.5 : 1);
        return core + depth * Math.max(0, 1 - 3 * Math.abs(Math.IEEEremainder(x / PITCH - roll, 1)));
    }

    @Property(tries = 8, seed = "27")
    void oneSampleOfAShortWoodScrewStandsForEveryRollButNoCrushedTooth(@ForAll @DoubleRange(max = 1) double roll) {
        Sorter sorter = new Sorter(woodScrew(0.1, -LENGTH));
        assertThat(sorter.says(woodScrew(roll, -LENGTH))).isEqualTo("MATCHED part");
        assertThat(sorter.says(woodScrew(roll, PITCH * (4 + roll)))).doesNotStartWith("MATCHED");
    }
}
