package dev.shapeline.core.teach;

import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResizingTest {
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);
    private static final ImageSize IMAGE = new ImageSize(3000, 3000);
    private static final Shape BRACKET = Shape.of("bracket", "bracket", Rings.ELL, circle(10, 25, 3));
    private static final Similarity TAUGHT_AT = Similarity.of(10, 0, 500, 500, false);

    private final SimulatedCamera simulated = new SimulatedCamera(1, 10);
    private final List<GalleryState> history = new ArrayList<>(List.of(GalleryState.EMPTY));

    private GalleryState gallery() {
        return history.get(history.size() - 1);
    }

    private Review apply(Plan plan) {
        List<Long> revisions =
                IntStream.range(0, history.size()).mapToObj(Long::valueOf).toList();
        Review review =
                Review.of(plan, new Plan.Line(gallery(), PARTS, revisions, revision -> history.get((int) revision)));
        history.add(review.change().after(gallery()));
        return review;
    }

    private Review teach(Shape... shapes) {
        return apply(new Lesson("test", List.of(shapes), Stated.NOTHING));
    }

    private Answer sort(Shape part) {
        return new GalleryIndexer(PARTS, leftOut -> {}).index(gallery()).decide(part);
    }

    private Shape photo(Shape part) {
        return simulated.shoot(part, TAUGHT_AT).withMmPerUnit(null).withFrame(IMAGE);
    }

    /** In pixels: within 5, with a bore of 59 to 61, and with its toe within 8. */
    private Shape sample() {
        return photo(BRACKET)
                .withTeaching(Teaching.NONE
                        .withTolerance(5.0)
                        .withMeasures(List.of(
                                new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(630, 750)), 59.0, 61.0)))
                        .withZones(List.of(new Zone(box(1050, 480, 1150, 620), 8.0))));
    }

    private static Camera camera(double scale, boolean inMm) {
        return new Camera(new Calibration(
                IMAGE,
                Lens.PINHOLE,
                new Homography(scale, 0, 0, 0, scale, 0, 0, 0, 1),
                inMm,
                Ring.of(),
                PhotoSettings.AUTOMATIC));
    }

    private void assertSortsInMm(UnaryOperator<Shape> scaled) {
        Teaching taught = gallery().entries().get(0).teaching();
        assertThat(taught.tolerance()).isCloseTo(0.5, within(1e-6));
        assertThat(taught.zones().get(0).tolerance()).isCloseTo(0.8, within(1e-6));
        assertThat(sort(scaled.apply(photo(BRACKET))).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(sort(scaled.apply(photo(BRACKET.withRings(Rings.ELL, List.of(circle(10, 25, 3.15))))))
                        .reason())
                .contains("bore", "limit of 6.1");
        assertThat(sort(scaled.apply(photo(BRACKET.moved(Similarity.of(1.2, 0, 0, 0, false)))))
                        .cause())
                .isEqualTo(Cause.WRONG_SIZE);
    }

    @Test
    void aLessonIsRefusedAPhotoThatTheLinesCameraWouldTurnAway() {
        Plan.Line line = Plan.Line.of(
                new GalleryState(
                        0, List.of(), null, Map.of("top", camera(0.1, true).json()), Recipes.NONE, Map.of()),
                PARTS);
        Shape seen = BRACKET.moved(TAUGHT_AT).withCamera("top").withCapture(Capture.NONE.withOrientation(3));
        Lesson turned = new Lesson("", List.of(Stated.NOTHING.applyTo(seen)), Stated.NOTHING);

        assertThatThrownBy(() -> turned.on(line)).hasMessageContaining("Exif orientation 3");
        assertThat(turned.on(Plan.Line.of(GalleryState.EMPTY, PARTS)).taught())
                .containsExactly(seen.withCapture(Capture.NONE));
    }

    @Test
    void aScaleTurnsEveryLimitIntoMm() {
        teach(sample());
        assertThat(sort(photo(BRACKET).withMmPerUnit(0.1)).cause()).isEqualTo(Cause.NO_SCALE);

        apply(Resizing.scale(List.of(), 0.1));

        assertSortsInMm(part -> part.withMmPerUnit(0.1));
        assertThatThrownBy(() -> apply(Resizing.scale(List.of(), 0.2)))
                .hasMessageContaining("no entry is without a scale");
    }

    @Test
    void entriesInPixelsFollowACalibrationThatCameLater() {
        teach(sample());
        assertThat(apply(GalleryPlans.camera("top", camera(0.1, true))).change().warnings())
                .anyMatch(warning -> warning.contains("no scale for bracket") && warning.contains("gallery resize"));

        apply(Resizing.followCamera(List.of(), "top"));

        assertSortsInMm(part -> part.withCamera("top"));
    }

    @Test
    void soDoEntriesThatTheCameraCorrectedWhileItHadNoScale() {
        Camera unscaled = camera(1, false);
        apply(GalleryPlans.camera("top", unscaled));
        teach(unscaled.correct(sample().withCamera("top")).withCamera(null));
        apply(GalleryPlans.camera("top", camera(0.1, true)));

        apply(Resizing.followCamera(List.of(), "top"));

        assertSortsInMm(part -> part.withCamera("top"));
    }

    @Test
    void aCroppedPhotoCannotFollowACameraAndNothingChanges() {
        teach(sample().withFrame(new ImageSize(1200, 1000)));
        apply(GalleryPlans.camera("top", camera(0.1, true)));

        assertThatThrownBy(() -> apply(Resizing.followCamera(List.of(), "top")))
                .hasMessageContainingAll("nothing was changed", "bracket", "1200 x 1000");
    }

    @Test
    void oneScaleIsNotGivenToPixelsAndDrawingsAlike() {
        teach(sample(), Shape.of("plate", "plate", box(0, 0, 40, 20)));

        assertThatThrownBy(() -> apply(Resizing.scale(List.of(), 0.1)))
                .hasMessageContaining("plate in units of their own");
        assertThat(apply(Resizing.scale(List.of("plate"), 1)).change().taught())
                .map(Shape::id)
                .containsExactly("plate");
    }

    @Test
    void freeingIsReviewedAsALossAndCanBeUndone() {
        assertThat(teach(BRACKET).facts())
                .anyMatch(fact -> fact.startsWith("bracket catches") && fact.contains("it has no unit"));
        assertThat(sort(photo(BRACKET)).cause()).isEqualTo(Cause.NO_SCALE);

        assertThat(apply(Resizing.anySize(List.of(), true)).losses())
                .containsExactly("bracket loses the check of its size");
        assertThat(sort(photo(BRACKET)).verdict()).isEqualTo(Verdict.MATCHED);

        apply(Resizing.anySize(List.of("bracket"), false));
        assertThat(sort(photo(BRACKET)).cause()).isEqualTo(Cause.NO_SCALE);
    }
}
