package dev.shapeline.core.teach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.rigid.GalleryCheck;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.testing.Bolts;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewsTest {
    private static final GalleryState TAUGHT =
            review(lesson(Bolts.ENTRIES), GalleryState.EMPTY).change().after(GalleryState.EMPTY);

    private static Plan lesson(List<Shape> shapes) {
        return new Lesson("", shapes, Stated.NOTHING);
    }

    private static Review review(Plan plan, GalleryState gallery) {
        return Review.of(plan, Plan.Line.of(gallery, MatchSettings.of(Profile.PARTS)));
    }

    @Test
    void eachViewOfALabelIsTaughtAndReplacedByItself() {
        Shape revised = Bolts.entry("hex-16", "side", Bolts.side(17)).withId("revised");

        Review review = review(new Lesson("", List.of(revised), Stated.NOTHING.as(Stated.Role.REPLACE)), TAUGHT);

        assertThat(TAUGHT.entries()).containsExactlyInAnyOrderElementsOf(Bolts.ENTRIES);
        assertThat(review.removed()).extracting(Shape::id).containsExactly("hex-16/side");
        assertThatThrownBy(() -> review(lesson(List.of(revised)), TAUGHT)).isInstanceOf(Lesson.MisfitException.class);
    }

    @Test
    void twoCamerasMayGiveTheirPhotosOneName() {
        Shape side = Bolts.entry("hex-16", "side", Bolts.side(16)).withId("hex-16/top");
        GalleryState top = new GalleryState(0, Bolts.ENTRIES.subList(0, 1), null);

        assertThat(review(lesson(List.of(side)), top).change().after(top).entries())
                .extracting(entry -> entry.teaching().view())
                .containsExactly("top", "side");
    }

    @Test
    void aShapeWithoutAViewTakesItsCamerasOrIsRefused() {
        Shape seen =
                Stated.NOTHING.applyTo(Bolts.seen("side", 1, Bolts.side(16)).withLabel("hex-16"));

        assertThat(review(new Lesson("", List.of(seen), Stated.NOTHING, true), TAUGHT)
                        .change()
                        .taught())
                .extracting(
                        entry -> entry.teaching().view(),
                        entry -> entry.teaching().tolerance())
                .containsExactly(tuple("side", 0.3));
        assertThatThrownBy(() -> review(lesson(List.of(seen.withCapture(Capture.NONE))), TAUGHT))
                .hasMessageContaining("say which view");
    }

    @Test
    void aCheckNamesLookalikesByViewUnlessTheirStationTellsThemApart() {
        GalleryIndexer indexer = new GalleryIndexer(MatchSettings.of(Profile.PARTS), fault -> {});
        GalleryState joined =
                review(StationPlans.set("disc", Bolts.DISC), TAUGHT).change().after(TAUGHT);

        assertThat(GalleryCheck.of(indexer.index(TAUGHT).gallery()))
                .extracting(GalleryCheck.Finding::message)
                .satisfiesExactly(
                        top -> assertThat(top).startsWith("in the view top, "),
                        side -> assertThat(side).startsWith("in the view side, "));
        assertThat(GalleryCheck.of(indexer.index(joined).gallery())).isEmpty();
    }

    @Test
    void theReviewOfAStationSaysWhatItLacksAndWhatItsRemovalLoses() {
        Review three = review(StationPlans.set("disc", new Station(List.of("top", "side", "end"), 500)), TAUGHT);
        GalleryState with = three.change().after(TAUGHT);

        assertThat(three.change().warnings())
                .containsExactly(
                        "the view end is not taught for hex-16, hex-20, round-20, so the station disc gives those parts bin 0");
        assertThat(review(StationPlans.remove("disc"), with).losses())
                .contains("these cameras will each give a bin by their own view alone: top, side, end");
        assertThat(with.stepsTo(TAUGHT)).containsExactly(new GalleryEvent.SetStation("disc", null));
        assertThatThrownBy(() -> review(StationPlans.set("other", Bolts.DISC), with))
                .hasMessage("the camera top belongs to the station disc");
    }
}
