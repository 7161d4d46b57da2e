package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.match.rigid.Sorter.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SearchTest {
    private static final List<Shape> DRAWINGS = Stream.concat(
                    Catalogue.hardware().stream(), Catalogue.parts(100, 5).stream())
            .toList();
    private static final Sorter SORTER = new Sorter(DRAWINGS);

    @Property(tries = 60, seed = "1")
    void theAnswerIgnoresPoseStartDirectionAndDensity(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Shape query = new Conveyor(seed, DRAWINGS)
                .next(random.nextBoolean() ? Conveyor.Kind.GOOD : Conveyor.Kind.FLAWED)
                .shape();
        Similarity move = Rings.anyMove(random, false);
        List<Ring> holes = query.holes().stream()
                .map(hole -> Rings.relisted(hole, 3, random))
                .toList();
        Shape moved = query.withRings(Rings.relisted(query.outline(), 3, random), holes)
                .moved(move)
                .withFrame(null)
                .withMmPerUnit(Objects.requireNonNull(query.mmPerUnit()) / move.scale());

        Answer before = SORTER.sort(query);
        Answer after = SORTER.sort(moved);
        assertThat(after.verdict()).isEqualTo(before.verdict());
        assertThat(after.label()).isEqualTo(before.label());
        assertThat(fit(after).deviation().max())
                .isCloseTo(fit(before).deviation().max(), within(0.08));
    }

    @Property(tries = 40, seed = "2")
    void anExactCopyGivesItsPoseAndCorrespondences(@ForAll long seed, @ForAll boolean mirrored) {
        SplittableRandom random = new SplittableRandom(seed);
        Shape part = Catalogue.parts(1, seed).get(0).withMmPerUnit(null);
        Similarity move = Rings.anyMove(random, mirrored);
        Answer answer = new Sorter(part).sort(part.moved(move));

        assertThat(answer.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(fit(answer).pose().scale() / move.scale()).isCloseTo(1, within(1e-4));
        assertThat(fit(answer).correspondences()).hasSizeGreaterThanOrEqualTo(32);
        for (Correspondence link : fit(answer).correspondences()) {
            Point placed = fit(answer).pose().toSimilarity().apply(new Point(link.entryX(), link.entryY()));
            assertThat(placed.distance(new Point(link.queryX(), link.queryY())) / move.scale())
                    .isLessThan(0.1);
        }
    }

    @Test
    void theShortlistMatchesWhatFittingEveryEntryDoes() {

        Conveyor conveyor = new Conveyor(3, DRAWINGS);
        for (int i = 0; i < 120; i++) {
            Conveyor.Part part = conveyor.next();
            Shape query = part.shape();
            assertThat(bin(SORTER.sort(query)))
                    .isEqualTo(bin(SORTER.sortExhaustively(query)))
                    .isEqualTo(Objects.toString(part.bin(), "reject"));
        }
    }

    @Test
    void aTwinIsNeverMissedHoweverNoiseMovesTheSpectrum() {
        SplittableRandom random = new SplittableRandom(7);
        SimulatedCamera camera = new SimulatedCamera(7);
        List<Shape> parts = Stream.concat(
                        Catalogue.hardware().stream(),
                        IntStream.of(16, 31, 32, 33)
                                .mapToObj(n ->
                                        Sorter.drawing("star", Rings.polar(8 * n, a -> 20 + 3 * Math.cos(n * a)))))
                .toList();
        for (Shape part : parts) {
            Shape twin = part.moved(Similarity.of(1, random.nextDouble(360), 0, 0, false))
                    .withId("twin")
                    .withLabel("twin");
            Sorter sorter = new Sorter(part, twin);
            for (int shot = 0; shot < 8; shot++) {
                assertThat(sorter.says(camera.shoot(part))).as(part.id()).isEqualTo("AMBIGUOUS");
                Shape photo =
                        camera.shoot(part).withId("photo").withLabel("photo").withTeaching(part.teaching());

                Sorter photos = new Sorter(
                        photo,
                        camera.shoot(part).withId("other").withLabel("other").withTeaching(part.teaching()));
                Shape query = camera.shoot(part);
                assertThat(bin(photos.sort(query))).as(part.id()).isEqualTo(bin(photos.sortExhaustively(query)));
            }
        }
    }

    private static String bin(Answer answer) {
        return answer.verdict() == Verdict.MATCHED ? String.valueOf(answer.label()) : "reject";
    }

    @ParameterizedTest
    @EnumSource(Occlusion.class)
    void aFifthMayBeHidden(Occlusion occlusion) {
        SplittableRandom random = new SplittableRandom(4);
        SimulatedCamera camera = new SimulatedCamera(4);
        int first = 0;
        double seen = 0;
        for (Shape part : DRAWINGS) {
            Answer answer = SORTER.sort(occlusion.apply(camera.shoot(part).withFrame(null), 0.2, random));
            if (answer.fit() != null && answer.candidates().get(0).label().equals(part.label())) {
                first++;
                seen += Objects.requireNonNull(fit(answer).seen());
            }
        }
        assertThat(first).isGreaterThanOrEqualTo(DRAWINGS.size() * 9 / 10);
        assertThat(seen / first).isBetween(0.75, 0.9);
    }

    @Property(tries = 400, seed = "3")
    void anyScribbleGetsAFiniteAnswerAndCanBeTaughtIfUsable(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double flat = random.nextBoolean() ? 1 : Math.pow(10, -random.nextInt(5));
        int span = random.nextBoolean() ? 4 : 1000;
        double[] xy = new double[2 * random.nextInt(3, 12)];
        for (int i = 0; i < xy.length; i++) {
            xy[i] = random.nextInt(span) * (i % 2 == 0 ? 1 : flat);
        }
        Ring ring = Ring.of(xy);
        Shape scribble = (random.nextInt(4) == 0
                        ? Shape.of("q", null, ring, ring.startingAt(1))
                        : Shape.of("q", null, ring))
                .withMmPerUnit(random.nextBoolean() ? null : Math.pow(10, random.nextInt(-12, 13)));

        Answer answer = SORTER.sort(scribble);
        assertThat(answer.toString()).doesNotContain("NaN", "Infinity");
        if (answer.verdict() != Verdict.INVALID) {
            assertThat(answer.candidates()).hasSize(3);
            assertThat(new Sorter(scribble).sort(DRAWINGS.get(0)).toString()).doesNotContain("NaN", "Infinity");
            assertThat(new Sorter(scribble).sort(scribble).toString()).doesNotContain("NaN", "Infinity");
        }
    }

    @Test
    void fiftyThousandNoisyPointsAreMatched() {
        SplittableRandom random = new SplittableRandom(9);
        double[] xy = Rings.ELL.resample(50_000).toArray();
        for (int i = 0; i < xy.length; i++) {
            xy[i] += random.nextDouble(-0.02, 0.02);
        }
        assertThat(new Sorter(Sorter.drawing("L", Rings.ELL)).says(Sorter.drawing("q", Ring.of(xy))))
                .isEqualTo("MATCHED L");
    }
}
