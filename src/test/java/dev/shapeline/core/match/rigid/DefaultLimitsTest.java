package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.ELL;
import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static dev.shapeline.core.match.rigid.Sorter.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.NearMisses;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DefaultLimitsTest {
    private final SimulatedCamera camera = new SimulatedCamera(1, 10);

    private static Shape part(Ring outline, Ring... holes) {
        return Shape.of("part", "part", outline, holes).withMmPerUnit(1.0);
    }

    private static Ring[] perforation(int count, double radius) {
        return IntStream.range(0, count)
                .mapToObj(i -> circle(5 + i % 10 * 10, 5 + Math.floorDiv(i, 10) * 10, radius)
                        .resample(12))
                .toArray(Ring[]::new);
    }

    @Property(tries = 3, seed = "1")
    void honestPartsPassAndNearMissesDoNot(@ForAll long seed, @ForAll boolean fromSample) {
        SplittableRandom random = new SplittableRandom(seed);
        for (NearMisses.Family family : NearMisses.draw(random)) {
            Sorter sorter = new Sorter(fromSample ? camera.shoot(family.part()) : family.part());

            assertThat(sorter.says(camera.shoot(NearMisses.made(family.rolled(random.nextDouble()), random))))
                    .isEqualTo("MATCHED " + family.part().id());
            family.relatives()
                    .forEach((fault, shape) -> assertThat(sorter.says(
                                    camera.shoot(NearMisses.made(shape.apply(random.nextDouble()), random))))
                            .as(fault)
                            .doesNotStartWith("MATCHED"));
        }
    }

    @Test
    void aPercentageGivesOneLimitForEveryPlace() {
        Shape rod = part(box(0, 0, 100, 4));
        Shape thicker = camera.shoot(part(box(0, 0, 100, 5)));
        Answer strict = new Sorter(rod).sort(thicker);
        Answer loose = new Sorter(rod.withTeaching(Teaching.NONE.withTolerancePercent(2))).sort(thicker);

        assertThat(strict.verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
        assertThat(strict.cause()).isEqualTo(Cause.FLAW);
        assertThat(strict.reason()).startsWith("extra material");
        assertThat(loose.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(fit(loose).tolerance()).isCloseTo(2, within(0.01));
    }

    @Test
    void nothingDrawnIsDustAndManySpecksAreNotEither() {
        Ring sheet = box(0, 0, 100, 50);
        Sorter punched = new Sorter(part(sheet, perforation(50, 0.1)));

        assertThat(punched.says(part(sheet, perforation(50, 0.1)))).isEqualTo("MATCHED part");
        assertThat(punched.sort(part(sheet, perforation(49, 0.1))).reason())
                .startsWith("has 49 holes where part has 50")
                .contains("missing at (95, 45)");
        assertThat(punched.sort(part(sheet)).cause()).isEqualTo(Cause.HOLES);
        assertThat(new Sorter(part(sheet)).says(part(sheet, perforation(2, 0.1))))
                .isEqualTo("MATCHED part");
        assertThat(new Sorter(part(sheet))
                        .sort(part(sheet, perforation(50, 0.1)))
                        .cause())
                .isEqualTo(Cause.HOLES);
    }

    @Test
    void everyFlawIsListed() {
        Ring flawed = Ring.of(0, 0, 10, 0, 11, 1.5, 12, 0, 45, 0, 46, -1, 47, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40);

        Answer answer = new Sorter(part(ELL, circle(10, 25, 2))).sort(part(flawed));

        assertThat(answer.reason()).endsWith("and 2 more flaws");
        assertThat(fit(answer).flaws())
                .extracting(Flaw::kind)
                .containsExactly(Flaw.Kind.MISSING_HOLE, Flaw.Kind.MISSING_MATERIAL, Flaw.Kind.EXTRA_MATERIAL);
        assertThat(fit(answer).flaws().get(2).x()).isCloseTo(46, within(0.3));
    }

    @Test
    void contoursThatWereThinnedOrAreNoisyStillPass() {
        SplittableRandom random = new SplittableRandom(1);
        Shape washer = part(circle(0, 0, 10), circle(0, 0, 8));
        Shape inPixels = washer.moved(Similarity.of(4, 0, 100, 100, false)).withMmPerUnit(0.25);
        Shape thinned = inPixels.withRings(
                        inPixels.outline().resample(30),
                        List.of(inPixels.holes().get(0).resample(30)))
                .mapped(at -> new Point(Math.rint(at.x()), Math.rint(at.y())));
        Shape noisy = washer.mapped(
                at -> new Point(at.x() + 0.04 * random.nextGaussian(), at.y() + 0.04 * random.nextGaussian()));

        assertThat(new Sorter(washer).says(thinned)).isEqualTo("MATCHED part");
        assertThat(new Sorter(washer).says(noisy)).isEqualTo("MATCHED part");
    }

    @Test
    void zonesReplaceTheLimit() {
        List<Zone> zones = List.of(new Zone(circle(10, 25, 5), 0.05), new Zone(box(50, -5, 70, 15), null));
        Sorter sorter = new Sorter(part(ELL, circle(10, 25, 3))
                .withTeaching(Teaching.NONE.withTolerance(0.5).withZones(zones)));
        Ring longToe = Ring.of(0, 0, 66, 0, 66, 10, 20, 10, 20, 40, 0, 40);

        assertThat(sorter.says(part(longToe, circle(10, 25, 3.03), circle(56, 5, 2))))
                .isEqualTo("MATCHED part");
        assertThat(sorter.sort(part(ELL, circle(10, 25, 3.1))).reason()).contains("at a hole", "0.05 mm is allowed");
    }

    @Test
    void anAnswerSaysWhetherSizeCountedAndASettingInsists() {
        Sorter sorter = new Sorter(part(ELL));
        Shape unscaled = part(ELL).withMmPerUnit(null);
        Answer refused = new Pipeline(MatchSettings.of(Map.of("require-scale", "true")))
                .with(sorter.pipeline.gallery())
                .decide(unscaled);

        assertThat(fit(sorter.sort(part(ELL))).sizeChecked()).isTrue();
        assertThat(fit(sorter.sort(unscaled)).sizeChecked()).isFalse();
        assertThat(refused.verdict()).isEqualTo(Verdict.INVALID);
        assertThat(refused.cause()).isEqualTo(Cause.NO_SCALE);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.9, 1.03, 1.2})
    void aWrongSizeIsNamedAmongManyEntries(double size) {
        List<Shape> parts = Catalogue.parts(40, 2);
        Sorter sorter = new Sorter(parts);
        for (Shape part : parts.subList(0, 8)) {
            Answer answer = sorter.sort(part.withMmPerUnit(size));

            assertThat(answer.cause()).isEqualTo(Cause.WRONG_SIZE);
            assertThat(answer.reason()).contains(part.id() + " at " + Math.round(100 * size) + "%");
        }
    }
}
