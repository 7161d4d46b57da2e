package dev.shapeline.core.match.spectral;

import static dev.shapeline.core.descriptor.Outlines.ELL;
import static dev.shapeline.core.descriptor.Outlines.blob;
import static dev.shapeline.core.descriptor.Outlines.named;
import static dev.shapeline.core.descriptor.Outlines.polygon;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.descriptor.Outlines;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.Conveyor;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SpectralIndexTest {
    private static final Pipeline PAPER = new Pipeline(MatchSettings.of(Profile.PAPER));
    private static final Similarity MIRROR = Similarity.of(1, 0, 0, 0, true);

    private static Pipeline taught(Pipeline untaught, Stream<Shape> shapes) {
        return untaught.with(new Gallery(shapes.map(untaught::teach).toList(), null));
    }

    private static Answer ask(Shape query, Shape... gallery) {
        return taught(PAPER, Stream.of(gallery)).decide(query);
    }

    private static Pipeline descriptorOnly(Profile profile, TangentDistance side) {
        return new Pipeline(new MatchSettings(profile, 6, true, profile.descriptor(), side));
    }

    @Property(tries = 20, seed = "5")
    void findsThePoseAndTheHand(
            @ForAll @IntRange(max = 99) int seed,
            @ForAll @DoubleRange(min = 0.1, max = 10) double scale,
            @ForAll @DoubleRange(max = 360) double degrees,
            @ForAll boolean mirrored) {
        Similarity truth = Similarity.of(scale, degrees, 400, -70, mirrored);
        Shape part = named("part", blob(seed));

        Answer answer = ask(part.moved(truth), part, named("ell", ELL));

        assertThat(answer.label()).isEqualTo("part");
        Fit fit = requireNonNull(answer.fit());
        assertThat(fit.pose().mirrored()).isEqualTo(mirrored);
        assertThat(fit.correspondences()).hasSizeGreaterThanOrEqualTo(32).allSatisfy(link -> {
            Point taught = new Point(link.entryX(), link.entryY());
            assertThat(truth.apply(taught).distance(new Point(link.queryX(), link.queryY())))
                    .isLessThan(0.05 * scale);
            assertThat(truth.apply(taught).distance(fit.pose().toSimilarity().apply(taught)))
                    .isLessThan(0.05 * scale);
        });
    }

    /** These have repeated eigenvalues. The query is a slightly uneven copy, so its eigenvectors point elsewhere. */
    @ParameterizedTest
    @CsvSource({"3, 3", "4, 4", "5, 5", "6, 6", "360, 0"})
    void pairsThePointsOfASymmetricPart(int sides, int symmetry) {
        double[] uneven = polygon(sides, 30).resample(60 * 7).toArray();
        uneven[2 * 47] *= 1.002;
        Shape query = named("query", Ring.of(uneven)).moved(Similarity.of(2, 17, 5, 5, false));

        Answer answer = ask(query, named("part", polygon(sides, 30)));

        assertThat(answer.verdict()).isEqualTo(Verdict.MATCHED);
        Fit fit = requireNonNull(answer.fit());
        assertThat(fit.deviation().max()).isLessThan(0.15);
        assertThat(fit.pose().scale()).isCloseTo(2, within(0.005));
        assertThat(fit.pose().mirrored()).isFalse();
        assertThat(fit.pose().symmetry()).isEqualTo(symmetry);
    }

    @Test
    void holeDecidesTheTurnOfASymmetricOutline() {
        Shape plate = named("plate", polygon(4, 30), polygon(24, 3).moved(Similarity.of(1, 0, 15, 0, false)));
        Shape turned = plate.withRings(
                plate.outline(), plate.moved(Similarity.of(1, 90, 0, 0, false)).holes());

        assertThat(requireNonNull(ask(turned, plate).fit()).pose().rotationDeg())
                .isCloseTo(90, within(0.1));
    }

    @ParameterizedTest
    @EnumSource
    void awkwardPartsMatchThemselvesUnderEveryKernel(Kernel kernel) {
        Ring[] holes = IntStream.range(0, 100)
                .mapToObj(i -> polygon(12, 1)
                        .moved(Similarity.of(1, 0, 3 + 4 * (i % 10), 3 + 4 * Math.floor(i / 10.0), false)))
                .toArray(Ring[]::new);
        List<Shape> parts = List.of(
                named("needle", Ring.of(0, 0, 1000, 0, 1000, 1, 0, 1)),
                named("speck", ELL.moved(Similarity.of(1e-8, 10, 0, 0, false))),
                named("far", ELL.moved(Similarity.of(1.01, 10, 1e10, 1e10, false))),
                named("sieve", Ring.of(0, 0, 50, 0, 50, 42, 0, 42), holes));
        Pipeline untaught = new Pipeline(new MatchSettings(
                Profile.PAPER,
                1,
                false,
                new DescriptorSettings(16, 1, DescriptorSettings.BY_VARIANCE, kernel, null, null, false),
                TangentDistance.TWO_SIDED));

        for (Shape part : parts) {
            assertThat(taught(untaught, Stream.of(part)).decide(part).label()).isEqualTo(part.id());
        }
    }

    @Test
    void whatTheSpectrumCannotSeeIsNeverMatched() {
        Shape ell = named("ell", ELL).withMmPerUnit(1.0);
        Shape washer = named("washer", polygon(90, 30), polygon(90, 15));

        assertThat(ask(named("disc", polygon(90, 30)), washer, ell).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(ask(ell.withMmPerUnit(1.2), washer, ell).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(ask(named("stranger", blob(1)), ell).verdict()).isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void labelsWithOneSpectrumAreAmbiguous() {
        Answer answer = ask(named("query", ELL), named("right", ELL), named("left", ELL.moved(MIRROR)));

        assertThat(answer.verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(answer.label()).isNull();
        assertThat(answer.reason()).contains("left", "right");
    }

    @Test
    void notchIsOutOfTolerance() {
        Ring notched = Ring.of(0, 0, 30, 0, 30, 2, 33, 2, 33, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40);

        Answer answer = ask(named("query", notched), named("ell", ELL).withTeaching(Teaching.NONE.withTolerance(1.2)));

        assertThat(answer.verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
        assertThat(requireNonNull(answer.fit()).deviation().x()).isCloseTo(31.5, within(2.5));
    }

    @Test
    void flippedPartFollowsItsEntrysRule() {
        Shape flipped = named("query", ELL.moved(MIRROR));
        Shape ell = named("ell", ELL);

        assertThat(ask(flipped, ell.withTeaching(new Teaching(null, true, null, null)))
                        .verdict())
                .isEqualTo(Verdict.UNKNOWN);
        assertThat(ask(flipped, ell.withTeaching(new Teaching(null, false, "left", null)))
                        .label())
                .isEqualTo("left");
    }

    @Test
    void equalDistancesGoByIdAndTheVerdictIgnoresTop() {
        Stream<Shape> copies = Stream.of("c", "a", "b").map(id -> Shape.of(id, "ell", ELL));
        Pipeline gallery = taught(PAPER, Stream.concat(copies, Stream.of(named("blob", blob(1)))));

        Answer all = new Pipeline(PAPER.settings().withTop(99))
                .with(gallery.gallery())
                .decide(named("query", ELL));
        Answer one = new Pipeline(PAPER.settings().withTop(1))
                .with(gallery.gallery())
                .decide(named("query", ELL));

        assertThat(all.candidates()).extracting(Candidate::entryId).containsExactly("a", "b", "c", "blob");
        assertThat(one).usingRecursiveComparison().ignoringFields("candidates").isEqualTo(all);
    }

    @ParameterizedTest
    @EnumSource
    void descriptorOnlyPutsNoCameraPartInAWrongBin(Profile profile) {
        Pipeline untaught = descriptorOnly(profile, TangentDistance.NONE);
        Conveyor conveyor = new Conveyor(3);
        Pipeline gallery = taught(untaught, conveyor.gallery().stream());
        int matched = 0;
        for (int i = 0; i < 40; i++) {
            Conveyor.Part part = conveyor.next();
            Answer answer = gallery.decide(part.shape());
            if (answer.verdict() == Verdict.MATCHED) {
                assertThat(answer.label()).isEqualTo(part.bin());
                matched++;
            }
        }
        assertThat(matched).isGreaterThanOrEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void tangentDistanceForgivesAStrainMoreThanAnotherShape(TangentDistance side) {
        double[] plain = toOwnAndOther(TangentDistance.NONE);
        double[] tangent = toOwnAndOther(side);

        assertThat(tangent[0]).isLessThan(plain[0] / 3);
        assertThat(tangent[1]).isLessThan(plain[1]);
        assertThat(tangent[0] / tangent[1]).isLessThan(plain[0] / plain[1]);
    }

    private static double[] toOwnAndOther(TangentDistance side) {
        Pipeline untaught = descriptorOnly(Profile.ORGANIC, side);
        Shape query = Outlines.strained(1, 1, 0.08);
        return Stream.of(blob(1), blob(2))
                .mapToDouble(ring -> taught(untaught, Stream.of(named("entry", ring)))
                        .decide(query)
                        .candidates()
                        .get(0)
                        .distance())
                .toArray();
    }

    @Test
    void reindexedGalleryAnswersAsAFreshOne() {
        Pipeline untaught = descriptorOnly(Profile.PARTS, TangentDistance.TWO_SIDED);
        List<Specimen> entries = IntStream.range(0, 6)
                .mapToObj(i -> untaught.teach(named("blob-" + i, blob(i))))
                .toList();
        Gallery changed = new Gallery(entries.subList(2, 6), null);
        Pipeline before = untaught.with(new Gallery(entries.subList(0, 4), null));
        Shape query = Outlines.strained(3, 1, 0.05);

        assertThat(before.with(changed).decide(query))
                .isEqualTo(untaught.with(changed).decide(query));
    }
}
