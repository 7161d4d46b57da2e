package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EntryEditTest {
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);
    private static final Shape BRACKET = bracket(3).withId("a");
    private static final Similarity TURNED = Similarity.of(1, 70, 200, 50, false);
    private static final Measure BORE =
            new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(10, 25)), 5.9, 6.1);

    private final List<GalleryState> history = new ArrayList<>(List.of(GalleryState.EMPTY));

    private static Shape bracket(double bore) {
        return Shape.of("part", "bracket", Rings.ELL, Rings.circle(10, 25, bore))
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(1.0));
    }

    private static Measure bore(double min, double max) {
        return new Measure("bore", BORE.kind(), BORE.at(), min, max);
    }

    private GalleryState gallery() {
        return history.get(history.size() - 1);
    }

    private Review apply(Plan plan) {
        Review review =
                Review.of(plan, new Plan.Line(gallery(), PARTS, List.of(), revision -> history.get((int) revision)));
        history.add(review.change().after(gallery()));
        return review;
    }

    private void store(Shape... entries) {
        apply(line ->
                new Change("", Stream.of(entries).map(GalleryEvent.Teach::new).toList(), List.of()));
    }

    private Pipeline pipeline() {
        return new GalleryIndexer(PARTS, leftOut -> {}).index(gallery());
    }

    private Review edit(UnaryOperator<Teaching> change) {
        Pipeline now = pipeline();
        return apply(new EntryEdit(
                "a",
                change.apply(
                        now.template(requireNonNull(now.gallery().entry("a"))).held())));
    }

    @Test
    void aMeasureHoldsForASampleThatHadLimitsOfItsOwn() {
        Shape loose = bracket(3.2).withId("b");
        store(
                BRACKET,
                loose.withTeaching(loose.teaching().withMeasures(List.of(bore(5, 7))))
                        .moved(TURNED));
        assertThat(pipeline().decide(bracket(3.2)).verdict()).isEqualTo(Verdict.MATCHED);

        Review review = edit(held -> held.withMeasures(List.of(BORE)));

        assertThat(pipeline().decide(bracket(3.2)).cause()).isEqualTo(Cause.MEASURE);
        assertThat(pipeline().decide(bracket(3)).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(review.change().warnings()).contains("b gives up its own measures, to share what a has");
    }

    @Test
    void theToleranceAndTheFlipRuleGoToEverySampleAndAllElseStays() {
        Teaching rest =
                BRACKET.teaching().withSymmetry(1).withMeasures(List.of(BORE)).withTracing(Tracing.PLAIN);
        Shape other = Samples.WEDGE.withMmPerUnit(1.0);
        store(BRACKET, BRACKET.withId("b").withTeaching(rest).moved(TURNED), other);
        List<Shape> before = gallery().entries();

        edit(held -> held.withTolerance(0.2).withRejectFlipped(true));

        assertThat(gallery().entries())
                .containsExactlyInAnyOrderElementsOf(before.stream()
                        .map(entry -> entry.equals(other)
                                ? entry
                                : entry.withTeaching(
                                        entry.teaching().withTolerance(0.2).withRejectFlipped(true)))
                        .toList());
        assertThat(edit(held -> held).changesNothing()).isTrue();
    }

    @Test
    void anEditStaysWithinItsView() {
        Shape side = BRACKET.withId("b")
                .withTeaching(BRACKET.teaching().withView("side").withMeasures(List.of(bore(5, 7))));
        store(BRACKET.withTeaching(BRACKET.teaching().withView("top")), side);

        Review review = edit(held -> held.withTolerance(0.2).withMeasures(List.of(BORE)));

        assertThat(review.change().taught())
                .extracting(entry -> entry.teaching().view())
                .containsExactly("top");
        assertThat(gallery().entries()).contains(side);
    }

    @Test
    void aSampleOfAnotherFormIsNamedAndGetsNoBin() {
        Shape onEdge = Shape.of("edge", "bracket", Rings.box(0, 0, 60, 4)).withMmPerUnit(1.0);
        store(BRACKET, onEdge);

        Review review = edit(held -> held.withMeasures(List.of(BORE)));

        assertThat(review.change().warnings()).anyMatch(warning -> warning.startsWith("the limits do not reach edge"));
        assertThat(pipeline().decide(onEdge).cause()).isEqualTo(Cause.MEASURE);
        apply(new EntryEdit("edge", Teaching.NONE.withUngauged(true)));
        assertThat(pipeline().decide(onEdge).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(pipeline().decide(bracket(3.2)).cause()).isEqualTo(Cause.MEASURE);
    }

    @Test
    void whatLetsMorePassOrLooksLikeASlipIsALoss() {
        store(BRACKET);
        Review gained = edit(held -> held.withMeasures(List.of(BORE)).withTolerance(0.5));
        assertThat(gained.losses()).isEmpty();
        assertThat(gained.facts())
                .contains(
                        "bracket gains the measure bore: 5.9 to 6.1 mm",
                        "bracket will have the tolerance 0.5 mm, in place of 1 mm");

        assertThat(edit(held -> held.withMeasures(List.of(bore(5.9, 6.2)))).losses())
                .containsExactly("bracket will have bore 5.9 to 6.2 mm, in place of 5.9 to 6.1 mm");
        assertThat(edit(held -> held.withMeasures(List.of(bore(5.9, 61)))).losses())
                .anyMatch(loss -> loss.contains("far from the part's own 6 mm"));
        assertThat(edit(held -> held.withTolerance(0.6)).losses())
                .containsExactly("bracket will have the tolerance 0.6 mm, in place of 0.5 mm");
        assertThat(edit(held -> held.withZones(List.of(new Zone(Rings.box(50, -5, 70, 15), null))))
                        .losses())
                .containsExactly("bracket gains a zone in which no flaw counts");
    }

    @Test
    void anEntryThatNamesACameraKeepsItsPlacesInPixels() {
        apply(GalleryPlans.camera("belt", camera(0.5)));
        store(BRACKET.moved(Similarity.of(2, 0, 100, 100, false))
                .withMmPerUnit(null)
                .withCamera("belt"));
        Point middle = requireNonNull(pipeline().gallery().entry("a"))
                .shape()
                .holes()
                .get(0)
                .centroid();

        edit(held -> held.withMeasures(List.of(new Measure("bore", BORE.kind(), List.of(middle), 5.9, 6.1))));

        assertThat(pipeline().decide(bracket(3)).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(pipeline().decide(bracket(3.2)).cause()).isEqualTo(Cause.MEASURE);
    }

    @Test
    void aCalibrationThatChangesSizesSaysByHowMuch() {
        apply(GalleryPlans.camera("belt", camera(0.5)));
        store(BRACKET);

        assertThat(apply(GalleryPlans.camera("belt", camera(0.5001))).losses()).isEmpty();
        assertThat(apply(GalleryPlans.camera("belt", camera(0.51))).losses())
                .singleElement()
                .asString()
                .contains("2% larger");

        // It has the same scale in the middle, but a tilt.
        Calibration flat = camera(0.51).calibration();
        Homography tilt = new Homography(1, 0, -400, 0, 1, -300, 0, 0, 1)
                .then(new Homography(0.51, 0, 0, 0, 0.51, 0, 1e-4, 0, 1));
        Camera tilted =
                new Camera(new Calibration(flat.imageSize(), flat.lens(), tilt, true, flat.covers(), flat.photo()));
        assertThat(apply(GalleryPlans.camera("belt", tilted)).losses()).hasSize(1);
    }

    private static Camera camera(double mmPerPixel) {
        return new Camera(new Calibration(
                new ImageSize(800, 600),
                Lens.PINHOLE,
                new Homography(mmPerPixel, 0, 0, 0, mmPerPixel, 0, 0, 0, 1),
                true,
                Ring.of(),
                PhotoSettings.AUTOMATIC));
    }
}
