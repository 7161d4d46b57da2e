package dev.shapeline.core.match;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Samples;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every profile promises, whichever way it finds entries and poses. */
@ParameterizedClass
@MethodSource("profiles")
class ProfileContractTest {
    private static final Similarity MOVE = Similarity.of(3, 25, 400, 300, false);
    private static final Similarity FLIP = Similarity.of(3, 70, 400, 300, true);
    private static final Shape ELL = drawing("ell", Rings.ELL);
    private static final Shape WEDGE = drawing("wedge", Samples.WEDGE.outline());

    private final Pipeline untaught;

    ProfileContractTest(MatchSettings settings) {
        untaught = new Pipeline(settings);
    }

    static Stream<MatchSettings> profiles() {
        return Stream.concat(
                Stream.of(Profile.values()).map(MatchSettings::of),
                Stream.of(MatchSettings.of(Map.of("descriptor-only", "true"))));
    }

    @Test
    void aMovedCopyIsMatchedWithItsPoseAndPickPoint() {
        Point pick = new Point(10, 5);
        Answer answer = taught(ELL.withTeaching(new Teaching(0.5, false, null, pick)), WEDGE)
                .decide(seen(ELL, MOVE));
        Fit fit = requireNonNull(answer.fit());

        assertThat(says(answer)).isEqualTo("MATCHED ell");
        assertThat(answer.algorithm()).isEqualTo(Answer.ALGORITHM);
        assertThat(fit.tolerance()).isEqualTo(0.5);
        assertThat(fit.pose().rotationDeg()).isCloseTo(25, within(0.3));
        assertThat(requireNonNull(fit.pickPoint()).distance(MOVE.apply(pick))).isLessThan(1);
        assertThat(fit.correspondences())
                .hasSizeGreaterThanOrEqualTo(32)
                .allSatisfy(link -> assertThat(MOVE.apply(new Point(link.entryX(), link.entryY()))
                                .distance(new Point(link.queryX(), link.queryY())))
                        .isLessThan(2));
    }

    @Test
    void aNotchIsOutOfToleranceAndPlaced() {
        Ring notched = Ring.of(0, 0, 30, 0, 30.2, 0.9, 30.4, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40);
        Answer answer = taught(ELL).decide(seen(drawing("q", notched), MOVE));
        Deviation deviation = requireNonNull(answer.fit()).deviation();

        assertThat(says(answer)).isEqualTo("OUT_OF_TOLERANCE ell");
        assertThat(new Point(deviation.x(), deviation.y()).distance(MOVE.apply(new Point(30.2, 0.9))))
                .isLessThan(2);
    }

    @Test
    void measuresAndZonesOfOneSampleHoldForTheOthers() {
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(10, 20)), 7.9, 8.1);
        Shape gauged = bored(60, 4).withId("a");
        gauged = gauged.withTeaching(gauged.teaching()
                .withMeasures(List.of(bore))
                .withZones(List.of(new Zone(Ring.of(25, -3, 40, -3, 40, 3, 25, 3), 0.1))));
        Shape other = bored(60.4, 4).withId("b").moved(Similarity.of(1, 130, 80, -50, false));
        Pipeline pipeline = taught(gauged, other, WEDGE);
        Shape dented = drawing(
                "q",
                Ring.of(0, 0, 30, 0, 32, 0.35, 34, 0, 60.4, 0, 60.4, 10, 20, 10, 20, 40, 0, 40),
                Rings.circle(10, 20, 4));

        Answer good = pipeline.decide(seen(bored(60.4, 4), MOVE));
        Answer wide = pipeline.decide(seen(bored(60.4, 4.0501), MOVE));

        assertThat(says(good)).isEqualTo("MATCHED ell");
        assertThat(requireNonNull(good.fit()).measurements()).hasSize(1);
        assertThat(wide.cause()).isEqualTo(Cause.MEASURE);
        assertThat(wide.reason()).isEqualTo("bore is 8.1002, above its limit of 8.1");
        assertThat(pipeline.decide(seen(dented, MOVE)).cause()).isEqualTo(Cause.FLAW);
    }

    @Test
    void outsidePartsASampleOfAnotherFormIsNotMatchedUnmeasured() {
        assumeTrue(untaught.settings().profile() != Profile.PARTS
                || untaught.settings().descriptorOnly());
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(10, 20)), 7.9, 8.1);
        Shape gauged = bored(60, 4).withTeaching(Teaching.NONE.withMeasures(List.of(bore)));

        assertThat(taught(gauged, WEDGE.withLabel("ell"))
                        .decide(seen(WEDGE, MOVE))
                        .cause())
                .isEqualTo(Cause.MEASURE);
    }

    private static Shape bored(double length, double radius) {
        return drawing(
                "ell", Ring.of(0, 0, length, 0, length, 10, 20, 10, 20, 40, 0, 40), Rings.circle(10, 20, radius));
    }

    @Test
    void aSpeckIsDustAndAHoleIsNot() {
        assertThat(says(taught(ELL).decide(seen(drawing("q", Rings.ELL, Rings.circle(10, 20, 0.05)), MOVE))))
                .isEqualTo("MATCHED ell");
        assertThat(taught(ELL)
                        .decide(seen(drawing("q", Rings.ELL, Rings.circle(10, 20, 2)), MOVE))
                        .verdict())
                .isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void aPartOfAnotherSizeIsNotMatched() {
        assertThat(taught(ELL).decide(ELL.withMmPerUnit(1.1)).verdict()).isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void theFlipRuleHolds() {
        Shape flipped = seen(ELL, FLIP);
        Answer refused =
                taught(ELL.withTeaching(new Teaching(0.5, true, null, null))).decide(flipped);

        assertThat(says(taught(ELL).decide(flipped))).isEqualTo("MATCHED ell");
        assertThat(says(taught(ELL.withTeaching(new Teaching(0.5, false, "right", null)))
                        .decide(flipped)))
                .isEqualTo("MATCHED right");
        assertThat(says(refused)).isEqualTo("UNKNOWN");
        assertThat(refused.reason()).contains("turn it over");
    }

    @Test
    void twinsAreAmbiguousAndStrangersUnknown() {
        assertThat(says(taught(ELL, ELL.withId("twin").withLabel("twin")).decide(seen(ELL, MOVE))))
                .isEqualTo("AMBIGUOUS");
        assertThat(says(taught(ELL).decide(drawing("q", Rings.circle(0, 0, 30)))))
                .isEqualTo("UNKNOWN");
        assertThat(says(untaught.decide(ELL))).isEqualTo("UNKNOWN");
        assertThat(says(taught(ELL).decide(Samples.notANumber("q")))).isEqualTo("INVALID");
    }

    @Test
    void topChangesOnlyTheLengthOfTheList() {
        Conveyor conveyor = new Conveyor(6, Catalogue.parts(30, 5));
        Gallery gallery = gallery(conveyor.gallery());
        Pipeline one = new Pipeline(untaught.settings().withTop(1)).with(gallery);
        Pipeline many = new Pipeline(untaught.settings().withTop(20)).with(gallery);
        for (int i = 0; i < 12; i++) {
            Shape query =
                    conveyor.next(List.of(Conveyor.Kind.values()).get(i % 4)).shape();
            Answer few = one.decide(query);
            Answer all = many.decide(query);

            assertThat(all)
                    .usingRecursiveComparison()
                    .ignoringFields("candidates")
                    .isEqualTo(few);
            assertThat(few.runnerUp()).isNotNull();
            assertThat(all.candidates())
                    .hasSize(20)
                    .doesNotHaveDuplicates()
                    .startsWith(few.candidates().get(0))
                    .extracting(Candidate::distance)
                    .isSorted();
        }
    }

    @Test
    void aChangedGalleryAnswersAsAFreshOneOnAnyThread() {
        Conveyor conveyor = new Conveyor(8, Catalogue.parts(20, 5));
        Gallery whole = gallery(conveyor.gallery());
        List<Shape> queries =
                Stream.generate(() -> conveyor.next().shape()).limit(12).toList();
        Pipeline half = untaught.with(new Gallery(whole.entries().subList(0, 10), null));
        queries.forEach(half::decide);
        Pipeline fresh = new Pipeline(untaught.settings()).with(gallery(conveyor.gallery()));

        assertThat(queries.parallelStream().map(half.with(whole)::decide).toList())
                .isEqualTo(queries.stream().map(fresh::decide).toList());
    }

    @Test
    void whatOtherSettingsMadeIsRefused() {
        Pipeline other = new Pipeline(MatchSettings.of(Map.of("points", "20")));

        assertThatThrownBy(() -> other.with(gallery(List.of(ELL)))).hasMessageContaining("other descriptor settings");
        assertThatThrownBy(() -> taught(ELL).match(other.describe(other.resample(other.rectify(ELL, null)))))
                .hasMessageContaining("other settings");
    }

    private Gallery gallery(List<Shape> shapes) {
        return new Gallery(shapes.stream().map(untaught::teach).toList(), null);
    }

    private Pipeline taught(Shape... shapes) {
        return untaught.with(gallery(List.of(shapes)));
    }

    private static Shape drawing(String label, Ring outline, Ring... holes) {
        return Shape.of(label, label, outline, holes).withMmPerUnit(1.0).withTeaching(Teaching.NONE.withTolerance(0.5));
    }

    private static Shape seen(Shape drawing, Similarity move) {
        return drawing.moved(move).withLabel(null).withMmPerUnit(1 / move.scale());
    }

    private static String says(Answer answer) {
        return answer.verdict() + (answer.label() == null ? "" : " " + answer.label());
    }
}
