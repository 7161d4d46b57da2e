package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.circle;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Screw;
import dev.shapeline.testing.SharpCamera;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Features that shift, repeat or bend from one good part to the next. */
class VaryingFeaturesTest {
    /** Parts by how far their feature has moved, from 0 to 1, and by how much of it they have. */
    enum Family {
        SHIFTING_TAB {
            @Override
            DoubleStream edge(double moved, double share) {
                double x = 8 + 5 * moved;
                return DoubleStream.of(x, 0, x + 0.3, -1.2 * share, x + 2.7, -1.2 * share, x + 3, 0);
            }
        },
        SHIFTING_NOTCH {
            @Override
            DoubleStream edge(double moved, double share) {
                return SHIFTING_TAB.edge(moved, -share);
            }
        },
        SHALLOW_WAVE {
            @Override
            DoubleStream edge(double moved, double share) {
                return IntStream.rangeClosed(0, 32)
                        .boxed()
                        .flatMapToDouble(i -> DoubleStream.of(
                                6 + 8 * moved + i / 4.0, -0.8 * share * Math.pow(Math.sin(Math.PI * i / 32), 2)));
            }
        },
        TEETH_CUT_AT_ANY_PHASE {
            @Override
            DoubleStream edge(double moved, double share) {
                return IntStream.rangeClosed(0, 24)
                        .boxed()
                        .flatMapToDouble(i ->
                                DoubleStream.of(2 + 2 * moved + i, i % 24 == 0 ? 0 : -0.5 - share * (i % 2 - 0.5)));
            }
        },
        BENDING_LEAD {
            @Override
            DoubleStream edge(double moved, double share) {
                double tip = 14 + 4 * (moved - 0.5) * share;
                return DoubleStream.of(14, 0, tip, -9 * share, tip + 1, -9 * share, 15, 0);
            }
        },
        ONE_OF_A_ROW_OF_BENDING_PINS {
            @Override
            DoubleStream edge(double moved, double share) {
                return IntStream.range(0, 6).boxed().flatMapToDouble(i -> {
                    double height = i == 3 ? 5 * share : 5;
                    double tip = 8 + 2 * i + 0.3 * height * (moved - 0.5);
                    return DoubleStream.of(8 + 2 * i, 0, tip, -height, tip + 0.8, -height, 8.8 + 2 * i, 0);
                });
            }
        };

        abstract DoubleStream edge(double moved, double share);

        Shape part(double moved, double share) {
            DoubleStream body = DoubleStream.of(30, 0, 30, 14, 5, 14, 0, 10, 0, 0);
            return Shape.of(
                    "part",
                    "part",
                    Ring.of(DoubleStream.concat(edge(moved, share), body).toArray()),
                    circle(7, 7, 2));
        }
    }

    private static UnaryOperator<Shape> camera(long seed, boolean sharp) {
        SimulatedCamera coarse = new SimulatedCamera(seed, 14);
        return sharp ? new SharpCamera(seed, 14)::shoot : coarse::shoot;
    }

    private static Sorter taught(int count, DoubleFunction<Shape> sample, SplittableRandom random) {
        return new Sorter(IntStream.range(0, count)
                .mapToObj(i -> sample.apply(random.nextDouble()).withId("s" + i))
                .toList());
    }

    @Property(tries = 48, seed = "1")
    void noNumberOfGoodSamplesLetsInAPartThatLacksTheirFeature(
            @ForAll Family family,
            @ForAll @IntRange(min = 1, max = 24) int count,
            @ForAll boolean sharp,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        UnaryOperator<Shape> camera = camera(seed, sharp);
        Sorter sorter = taught(count, moved -> camera.apply(family.part(moved, 1)), random);

        assertThat(sorter.says(camera.apply(family.part(random.nextDouble(), 0))))
                .doesNotStartWith("MATCHED");
    }

    @Property(seed = "2")
    void enoughSamplesLetTheFeatureMove(@ForAll Family family, @ForAll boolean sharp) {
        UnaryOperator<Shape> camera = camera(2, sharp);
        Sorter sorter = new Sorter(IntStream.range(0, 20)
                .mapToObj(i -> camera.apply(family.part(i / 19.0, 1)).withId("s" + i))
                .toList());

        assertThat(new SplittableRandom(2)
                        .doubles(8)
                        .mapToObj(moved -> sorter.says(camera.apply(family.part(moved, 1)))))
                .containsOnly("MATCHED part");
    }

    @Property(tries = 12, seed = "3")
    void aScrewPassesAtAnyRollTheSameSideUpAndItsFaultsAtNone(
            @ForAll @IntRange(min = 6, max = 12) int size,
            @ForAll boolean several,
            @ForAll boolean sharp,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        UnaryOperator<Shape> camera = camera(seed, sharp);
        Screw screw = Screw.metric(size, random.nextInt(2 * size, 4 * size));
        Function<Ring, Shape> photo = outline ->
                camera.apply(Shape.of("screw", "screw", outline)).withTeaching(Teaching.NONE.withRejectFlipped(true));
        Sorter sorter = taught(several ? 10 : 1, roll -> photo.apply(screw.at(roll)), random);

        assertThat(IntStream.range(0, 8).mapToObj(i -> sorter.says(photo.apply(screw.at(i / 8.0)))))
                .containsOnly("MATCHED screw");
        screw.faults()
                .forEach((fault, bad) -> assertThat(sorter.says(photo.apply(bad.at(random.nextDouble()))))
                        .as(fault)
                        .doesNotStartWith("MATCHED"));
    }

    @Example
    void aStatedToleranceHoldsAtAnyRollToo() {
        Screw screw = Screw.metric(6, 20);
        SharpCamera camera = new SharpCamera(1, 20);
        Sorter sorter = new Sorter(Shape.of("screw", "screw", screw.at(0))
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(0.1)));

        assertThat(IntStream.range(0, 8)
                        .mapToObj(i -> sorter.says(camera.shoot(Shape.of("q", null, screw.at(i / 8.0)))
                                .withMmPerUnit(0.05))))
                .containsOnly("MATCHED screw");
    }

    @Example
    void staggeredPinsAreNoThreadSoTheLastOfThemCounts() {
        SharpCamera camera = new SharpCamera(1, 14);
        DoubleFunction<Shape> connector = last -> {
            DoubleStream top =
                    IntStream.range(0, 6).boxed().flatMapToDouble(i -> pin(2 + 2 * i, 0, 0.9, i == 5 ? -last : -1.2));
            DoubleStream bottom = IntStream.range(0, 6).boxed().flatMapToDouble(i -> pin(13.9 - 2 * i, 5, -0.9, 1.2));
            return Shape.of(
                    "part",
                    "part",
                    Ring.of(Stream.of(
                                    DoubleStream.of(0, 0),
                                    top,
                                    DoubleStream.of(17, 0, 17, 5),
                                    bottom,
                                    DoubleStream.of(0, 5))
                            .flatMapToDouble(xy -> xy)
                            .toArray()));
        };
        Sorter sorter = taught(4, any -> camera.shoot(connector.apply(1.2)), new SplittableRandom(1));

        assertThat(sorter.says(camera.shoot(connector.apply(1.2)))).isEqualTo("MATCHED part");
        assertThat(sorter.says(camera.shoot(connector.apply(0.6)))).doesNotStartWith("MATCHED");
        assertThat(sorter.says(camera.shoot(connector.apply(0)))).doesNotStartWith("MATCHED");
    }

    private static DoubleStream pin(double x, double y, double width, double height) {
        return DoubleStream.of(x, y, x, y + height, x + width, y + height, x + width, y);
    }

    @Property(tries = 6, seed = "4")
    void aThreadWhoseFirstTwoTurnsAreStrippedIsTurnedAway(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SharpCamera camera = new SharpCamera(seed, 20);
        Screw screw = Screw.metric(6, 16);
        Sorter sorter = taught(4, roll -> camera.shoot(Shape.of("screw", "screw", screw.at(roll))), random);
        double core = screw.minor() / 2;
        Ring stripped = screw.at(random.nextDouble())
                .mapped(at -> at.x() < 14 ? at : new Point(at.x(), Math.max(-core, Math.min(core, at.y()))));

        assertThat(sorter.says(camera.shoot(Shape.of("q", null, stripped)))).doesNotStartWith("MATCHED");
    }

    @Example
    void teethOnOneSideAreNoThreadAndMustStayInTheirPlace() {
        SharpCamera camera = new SharpCamera(1, 14);
        Sorter sorter = new Sorter(camera.shoot(Family.TEETH_CUT_AT_ANY_PHASE.part(0.2, 1)));

        assertThat(sorter.says(camera.shoot(Family.TEETH_CUT_AT_ANY_PHASE.part(0.2, 1))))
                .isEqualTo("MATCHED part");
        assertThat(sorter.says(camera.shoot(Family.TEETH_CUT_AT_ANY_PHASE.part(0.7, 1))))
                .doesNotStartWith("MATCHED");
    }
}
