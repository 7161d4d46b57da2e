package dev.shapeline.core.teach;

import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.circle;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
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
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LessonTest {
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);
    private static final Stated REPLACE = Stated.NOTHING.as(Stated.Role.REPLACE);
    private static final Stated ADD_SAMPLE = Stated.NOTHING.as(Stated.Role.ADD_SAMPLE);
    private static final Measure BORE =
            new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(9.5, 8)), 4.9, 5.1);
    private static final Teaching STRICT = Teaching.NONE.withTolerance(0.3).withRejectFlipped(true);

    private final SimulatedCamera camera = new SimulatedCamera(1, 10);
    private GalleryState gallery = GalleryState.EMPTY;
    private MatchSettings settings = PARTS;

    /** A body with a hole, a lead whose tip is bent aside, and a chip of some depth. */
    private static Shape sensor(String id, double bend, double chip) {
        Ring outline = Ring.of(
                0, 0, 8, 0, 9, chip, 10, 0, 24, 0, 24, 5, 42, 5 + bend, 42, 7 + bend, 24, 7, 24, 16, 4, 16, 0, 12);
        return Shape.of(id, "sensor", outline, circle(7, 8, 2.5)).withMmPerUnit(1.0);
    }

    private static Shape drawing(String id) {
        return sensor(id, 0, 0);
    }

    private static Shape withHole(Shape shape, double x, double radius) {
        return shape.withRings(shape.outline(), List.of(circle(x, 8, radius)));
    }

    private Shape photo(Shape part, boolean flipped) {
        return camera.shoot(part, camera.pose(part, flipped))
                .withId(part.id())
                .withLabel(part.label())
                .withTeaching(Teaching.NONE);
    }

    private Shape photo(Shape part) {
        return photo(part, false);
    }

    private List<Shape> photos(int count, double range) {
        return IntStream.range(0, count)
                .mapToObj(i -> photo(sensor("s" + i, range * (2.0 * i / (count - 1) - 1), 0)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Review apply(Plan plan) {
        Review review = Review.of(plan, Plan.Line.of(gallery, settings));
        gallery = review.change().after(gallery);
        return review;
    }

    private Review teach(Stated stated, List<Shape> shapes) {
        return apply(new Lesson("test", shapes.stream().map(stated::applyTo).toList(), stated));
    }

    private Review teach(Shape... shapes) {
        return teach(Stated.NOTHING, List.of(shapes));
    }

    private Answer sort(Shape part) {
        return new GalleryIndexer(PARTS, leftOut -> {}).index(gallery).decide(part);
    }

    private List<String> ids() {
        return gallery.entries().stream().map(Shape::id).toList();
    }

    @Test
    void aTraceThatFitsJoinsUnderTheLabelsRules() {
        teach(drawing("a").withTeaching(STRICT.withAnySize(true)));

        assertThat(teach(photo(drawing("b"))).change().warnings()).isEmpty();

        assertThat(gallery.entries())
                .hasSize(2)
                .allMatch(entry -> entry.teaching().equals(STRICT.withAnySize(true)));
        assertThat(sort(photo(drawing("q"), true)).cause()).isEqualTo(Cause.FLIPPED);
    }

    @Test
    void aLabelThatWasStoredWithOuterSpacesKeepsThem() {
        teach(drawing("a").withLabel("sensor "));

        teach(drawing("a"), photo(drawing("b")));

        assertThat(gallery.entries()).extracting(Shape::label).containsExactly("sensor ", "sensor ");
    }

    @Test
    void theSamplesOfANewLabelShareTheRulesThatOneOfThemStates() {
        teach(photo(drawing("a")), drawing("b").withTeaching(STRICT));

        assertThat(gallery.entries())
                .hasSize(2)
                .allMatch(entry -> entry.teaching().equals(STRICT));
    }

    @Test
    void aFlippedPartJoinsNoLabelThatTellsItsSidesApartEvenWithAFlaw() {
        for (Teaching rule : List.of(STRICT, Teaching.NONE.withFlippedLabel("left"))) {
            gallery = GalleryState.EMPTY;
            teach(drawing("a").withTeaching(rule));
            for (Shape part : List.of(drawing("a"), drawing("b"), sensor("c", 0, 1.5))) {
                for (Stated stated : List.of(Stated.NOTHING, ADD_SAMPLE)) {
                    assertThatThrownBy(() -> teach(stated, List.of(photo(part, true))))
                            .hasMessageContaining("lying flipped")
                            .isNotInstanceOf(Lesson.MisfitException.class);
                }
            }
        }
    }

    @Test
    void theFewFlippedPhotosOfANewOneSidedLabelAreLeftOut() {
        List<Shape> taught = photos(4, 0);
        taught.add(0, photo(drawing("flipped"), true));

        teach(new Stated(null, STRICT, false, null, Stated.Role.IF_IT_FITS), taught);

        assertThat(ids()).containsExactly("s0", "s1", "s2", "s3");
    }

    @Test
    void aFlipRuleIsLiftedOnlyByNameAndThatIsALoss() {
        teach(drawing("a").withTeaching(STRICT));
        assertThat(teach(drawing("a")).changesNothing()).isTrue();

        Review review =
                teach(new Stated(null, Teaching.NONE, true, null, Stated.Role.IF_IT_FITS), List.of(drawing("a")));

        assertThat(review.losses()).containsExactly("sensor loses its rule for mirror images");
        assertThat(sort(photo(drawing("q"), true)).verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void aFurtherDrawingOrAMisfitNeedsARole() {
        teach(drawing("a").withTeaching(STRICT));
        Shape revised = withHole(drawing("b"), 9, 2.5);

        for (Shape shape : List.of(
                drawing("b"), revised, photo(revised), photo(drawing("b")).withMmPerUnit(null))) {
            assertThatThrownBy(() -> teach(shape)).isInstanceOf(Lesson.MisfitException.class);
        }
        assertThat(teach(ADD_SAMPLE, List.of(revised)).change().warnings())
                .singleElement()
                .asString()
                .contains("parts like it will pass");
        assertThat(sort(photo(drawing("old"))).verdict()).isEqualTo(Verdict.MATCHED);

        assertThat(teach(REPLACE, List.of(revised.withId("c"))).losses())
                .containsExactly("it removes a (sensor), b (sensor)");
        assertThat(gallery.entries())
                .singleElement()
                .extracting(Shape::teaching)
                .isEqualTo(STRICT);
        assertThat(sort(photo(drawing("old"))).verdict()).isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void aReplacementKeepsItsPlacesWhereverItLiesAndAMeasureFollowsItsHole() {
        Zone zone = new Zone(box(30, 3, 44, 9), 1.0);
        teach(drawing("a")
                .withTeaching(Teaching.NONE
                        .withMeasures(List.of(BORE))
                        .withZones(List.of(zone))
                        .withPickPoint(new Point(15, 4))));
        Similarity move = Similarity.of(1, 70, 100, -30, false);

        Review review = teach(withHole(drawing("a"), 12, 2.5).moved(move));

        assertThat(review.losses()).isEmpty();
        Teaching kept = gallery.entries().get(0).teaching();
        assertThat(kept.zones()).hasSize(1);
        assertThat(requireNonNull(kept.pickPoint()).distance(move.apply(new Point(15, 4))))
                .isLessThan(0.2);
        assertThat(sort(withHole(drawing("q"), 12, 2.5)).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(sort(withHole(drawing("q"), 12, 2.56)).cause()).isEqualTo(Cause.MEASURE);
    }

    @Test
    void limitsThatANewSampleStatesHoldForTheSamplesThatStay() {
        Measure wide = new Measure(BORE.name(), BORE.kind(), BORE.at(), 4.5, 5.5);
        Shape gauged = sensor("a", 0, 0).withGrid(new PixelGrid(0.1, 0));
        teach(gauged.withTeaching(Teaching.NONE.withMeasures(List.of(wide))));

        teach(gauged.withId("b").withTeaching(Teaching.NONE.withMeasures(List.of(BORE))));

        assertThat(gallery.entries())
                .hasSize(2)
                .allSatisfy(entry -> assertThat(entry.teaching().measures()).containsExactly(BORE));
    }

    @Test
    void aMeasureThatCannotBeKeptIsNeverDroppedInSilence() {
        teach(drawing("a").withTeaching(Teaching.NONE.withMeasures(List.of(BORE))));
        assertThat(teach(withHole(drawing("a"), 7, 2.8)).change().warnings())
                .singleElement()
                .asString()
                .contains("outside the limits of bore");
        Shape blank = drawing("a").withRings(drawing("a").outline(), List.of());

        assertThatThrownBy(() -> teach(blank))
                .isInstanceOf(Lesson.MisfitException.class)
                .hasMessageContaining("the measure bore");
        assertThat(teach(REPLACE, List.of(blank)).losses()).containsExactly("sensor loses the measure bore");
    }

    @Test
    void aSampleThatStatesOneMeasureIsHeldToTheLabelsOthersToo() {
        teach(drawing("a").withTeaching(Teaching.NONE.withMeasures(List.of(BORE))));
        Measure height =
                new Measure("height", Measure.Kind.DISTANCE, List.of(new Point(16, 0), new Point(16, 16)), 15.9, 16.1);

        Review review =
                teach(ADD_SAMPLE, List.of(sensor("b", 1, 0).withTeaching(Teaching.NONE.withMeasures(List.of(height)))));

        assertThat(review.change().taught().get(0).teaching().measures())
                .extracting(Measure::name)
                .containsExactly("height", "bore");
    }

    @Test
    void betweenUnitsAToleranceGoesOverByTheSize() {
        Shape wedge = Shape.of("a", "wedge", Ring.of(0, 0, 80, 0, 0, 60));
        teach(wedge.withTeaching(Teaching.NONE.withTolerance(2.0)));

        Review review = teach(
                ADD_SAMPLE,
                List.of(wedge.moved(Similarity.of(3, 40, 5, 5, false)).withId("b")));

        assertThat(review.change().taught().get(0).teaching().tolerance()).isCloseTo(6, within(0.1));
    }

    @Test
    void anIdOfAnotherLabelReplacesNothingUnlessItIsTheSameShape() {
        Shape nut = Shape.of("1.jpg", "nut", Rings.polygon(6, 9)).withMmPerUnit(1.0);
        teach(drawing("1.jpg"));

        teach(nut);
        assertThat(ids()).containsExactly("1.jpg", "nut/1.jpg");
        assertThat(teach(nut).changesNothing()).isTrue();
        assertThat(teach(drawing("1.jpg").withLabel("probe")).losses())
                .containsExactly("it moves the entry 1.jpg from sensor to probe");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 6})
    void aFlawedOneAmongManyIsLeftOutWhereverItComes(int place) {
        Shape plain = drawing("bad");
        for (Shape bad : List.of(
                sensor("bad", 0, 1.5),
                plain.withRings(plain.outline(), List.of()),
                plain.moved(Similarity.of(1.2, 0, 0, 0, false)))) {
            gallery = GalleryState.EMPTY;
            List<Shape> taught = photos(6, 0);
            taught.add(place, photo(bad));

            assertThat(teach(Stated.NOTHING, taught).change().warnings())
                    .singleElement()
                    .asString()
                    .startsWith("bad is left out");
            assertThat(sort(photo(bad)).verdict()).isNotEqualTo(Verdict.MATCHED);
            assertThat(teach(Stated.NOTHING, taught).changesNothing()).isTrue();
            teach(ADD_SAMPLE, taught);
            assertThat(ids()).hasSize(7);
        }
    }

    @Property(tries = 6, seed = "3")
    void samplesThatVaryAreAllKeptAndAChipAmongThemIsNot(@ForAll @IntRange(min = 6, max = 16) int count) {
        gallery = GalleryState.EMPTY;
        List<Shape> taught = photos(count, 2);
        taught.add(count / 2, photo(sensor("chipped", 0.3, 1.5)));

        teach(Stated.NOTHING, taught);

        assertThat(ids()).hasSize(count).doesNotContain("chipped");
    }

    @Test
    void aRareFormIsKeptAndASpeckIsNot() {
        Shape flat =
                Shape.of("flat", "nut", Rings.polygon(6, 9), circle(0, 0, 4)).withMmPerUnit(1.0);
        List<Shape> taught = new ArrayList<>(List.of(
                photo(Shape.of("speck", "nut", circle(0, 0, 0.8)).withMmPerUnit(1.0)),
                photo(Shape.of("edge", "nut", box(0, 0, 18, 8)).withMmPerUnit(1.0))));
        IntStream.range(0, 6).forEach(i -> taught.add(photo(flat.withId("n" + i))));

        assertThat(teach(Stated.NOTHING, taught).change().warnings())
                .satisfiesExactly(
                        speck -> assertThat(speck).startsWith("speck is left out"),
                        forms -> assertThat(forms).contains("2 unlike shapes", "edge; n0 and 5 like it"));
        assertThat(ids()).hasSize(7).contains("edge");
    }

    /** A bolt and some specks of a sixteenth of its area, as a camera's correction leaves one photo: with no frame. */
    private List<Shape> boltWithSpecks(int specks) {
        List<Shape> shapes = new ArrayList<>(
                List.of(photo(Shape.of("1.jpg#1", "bolt", box(0, 0, 40, 8)).withMmPerUnit(1.0))));
        IntStream.range(0, specks)
                .forEach(i -> shapes.add(photo(
                        Shape.of("1.jpg#" + (i + 2), "bolt", circle(0, 0, 2.5)).withMmPerUnit(1.0))));
        shapes.replaceAll(shape -> shape.withFrame(null).withGrid(new PixelGrid(1, 0)));
        return shapes;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void specksAreLeftOutOfAPhotoThatACameraHasCorrected(int specks) {
        teach(Stated.NOTHING, boltWithSpecks(specks));

        assertThat(ids()).containsExactly("1.jpg#1");
    }

    @Test
    void aSpeckIsLeftOutOfAPhotoWhoseNameAnotherLabelHas() {
        teach(photo(drawing("1.jpg#1")));

        teach(Stated.NOTHING, boltWithSpecks(1));

        assertThat(ids()).containsExactlyInAnyOrder("1.jpg#1", "bolt/1.jpg#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aGrossFlawIsLeftOutBesideTwoThatAgree(int place) {
        Shape plain = drawing("bad");
        for (Shape bad : List.of(sensor("bad", 0, 2), plain.withRings(plain.outline(), List.of()))) {
            gallery = GalleryState.EMPTY;
            List<Shape> taught = photos(2, 0);
            taught.add(place, photo(bad));

            teach(Stated.NOTHING, taught);

            assertThat(ids()).containsExactlyInAnyOrder("s0", "s1");
            assertThat(sort(photo(bad)).verdict()).isNotEqualTo(Verdict.MATCHED);
        }
    }

    @Test
    void aLabelLacksAScaleOnlyIfAllItsSamplesDo() {
        teach(drawing("a"));
        Shape inPixels = photo(drawing("b")).withMmPerUnit(null);

        assertThat(teach(ADD_SAMPLE, List.of(inPixels)).change().warnings())
                .noneMatch(warning -> warning.contains("there is no scale"));
        assertThat(teach(inPixels.withId("c").withLabel("probe")).change().warnings())
                .anyMatch(warning -> warning.contains("there is no scale for probe"));
    }

    @Test
    void threeThatVaryAreAllKept() {
        teach(Stated.NOTHING, photos(3, 2));

        assertThat(ids()).hasSize(3);
    }

    @Test
    void severalThatDifferAlikeAreAWayOfResting() {
        List<Shape> taught = photos(24, 0);
        IntStream.range(0, 3).forEach(i -> taught.add(photo(sensor("leaning" + i, 2, 0))));

        assertThat(teach(Stated.NOTHING, taught).change().warnings())
                .singleElement()
                .asString()
                .contains("leaning0 is taught", "so do 2 more");
        assertThat(ids()).hasSize(27);
    }

    @Test
    void ofTwoThatDifferNeitherIsLeftOut() {
        assertThat(teach(photo(drawing("a")), photo(sensor("b", 0, 1.5)))
                        .change()
                        .warnings())
                .singleElement()
                .asString()
                .contains(" is taught, though it differs from ");
    }

    @Test
    void anOrganicLabelTakesAnySampleUnderItsRules() {
        settings = MatchSettings.of(Profile.ORGANIC);
        teach(drawing("a").withTeaching(Teaching.NONE.withTolerance(0.3)));

        teach(sensor("b", 5, 3), Samples.WEDGE.withLabel("sensor").withMmPerUnit(1.0));

        assertThat(gallery.entries()).hasSize(3).allMatch(LabelRules::statesTolerance);
    }

    @Test
    void everyLabelThatLosesItsBinIsNamed() {
        List<String> labels =
                IntStream.range(0, 400).mapToObj(i -> "part-" + (1000 + i)).toList();
        teach(
                Stated.NOTHING,
                labels.stream()
                        .map(label -> Samples.ELL.withId(label).withLabel(label))
                        .toList());
        apply(RecipePlans.set(
                "all", new Recipe(labels.stream().collect(Collectors.toMap(label -> label, label -> 1)), 0)));
        apply(RecipePlans.set("one", new Recipe(Map.of("part-1000", 2), 0)));
        apply(RecipePlans.use("all", null));

        Review review = apply(RecipePlans.use("one", null));

        assertThat(review.losses())
                .singleElement()
                .asString()
                .contains("399 labels lose their bin")
                .contains(labels.subList(1, 400));
        assertThat(review.facts()).anyMatch(fact -> fact.contains("part-1000 from 1 to 2"));
        assertThat(apply(RecipePlans.use(null, null)).losses())
                .containsExactly("the line will have no recipe, so every part gets bin 0");
    }
}
