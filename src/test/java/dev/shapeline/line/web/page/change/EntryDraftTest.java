package dev.shapeline.line.web.page.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.testing.Samples;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EntryDraftTest {
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);
    private static final List<Point> HOLE = List.of(new Point(10, 25));
    private static final Shape BRACKET = bracket(3).withId("a");
    private static final GalleryState TAUGHT = new GalleryState(1, List.of(BRACKET), null);

    private static Shape bracket(double bore) {
        return Shape.of("part", "bracket", Rings.ELL, Rings.circle(10, 25, bore))
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(1.0));
    }

    private static EntryDraft draft(EntryDraft.TypedMeasure... measures) {
        return new EntryDraft("a", 1, "1", false, "", false, List.of(), List.of(measures), List.of());
    }

    private static EntryDraft.TypedMeasure bore(String min, String max) {
        return new EntryDraft.TypedMeasure("bore", "diameter", HOLE, min, max);
    }

    private static Pipeline running(GalleryState gallery) {
        return new GalleryIndexer(PARTS, leftOut -> {}).index(gallery);
    }

    private static Change on(GalleryState gallery, EntryDraft draft) {
        return draft.plan().on(new Plan.Line(gallery, PARTS, List.of(), revision -> TAUGHT));
    }

    @Test
    void limitsAreReadWithACommaOrTheirUnitAndAnythingDoubtfulIsRefused() {
        assertThat(on(TAUGHT, draft(bore("5,95", " 6.05 mm")))
                        .taught()
                        .get(0)
                        .teaching()
                        .measures())
                .containsExactly(new Measure("bore", Measure.Kind.DIAMETER, HOLE, 5.95, 6.05));
        Map.of(
                        "6,050",
                        "write 6.050 or 6050",
                        "0.24 in",
                        "must be in mm",
                        "60 px",
                        "must be in mm",
                        "+0.05",
                        "not a number",
                        "6.0.5",
                        "not a number",
                        "0.05",
                        "above its max")
                .forEach((typed, cause) -> assertThatThrownBy(() -> on(TAUGHT, draft(bore("5.95", typed))))
                        .hasMessageContaining(cause));
    }

    @Test
    void anEntryInPixelsTakesNoLimitInMm() {
        GalleryState pixels =
                new GalleryState(1, List.of(BRACKET.withMmPerUnit(null).withGrid(new PixelGrid(1, 0))), null);
        assertThatThrownBy(() -> on(pixels, draft(bore("", "6.05 mm")))).hasMessageContaining("must be in px");
    }

    @Test
    void anEditIsRefusedOnlyWhenItsOwnLabelHasChangedMeanwhile() {
        EntryDraft draft = draft(bore("5.9", "6.1"));
        assertThat(on(new GalleryState(2, List.of(BRACKET, Samples.WEDGE), null), draft)
                        .taught())
                .hasSize(1);
        GalleryState tightened =
                new GalleryState(2, List.of(BRACKET.withTeaching(Teaching.NONE.withTolerance(0.1))), null);
        assertThatThrownBy(() -> on(tightened, draft)).hasMessageContaining("someone has changed this label");
    }

    @Property(tries = 200, seed = "1")
    void aLimitComesBackFromItsFieldAsItWas(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double limit = random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(-6, 7));
        assertThat(Typed.number("limit", Typed.text(limit), " mm")).isEqualTo(limit);
    }

    @Test
    void anySampleOpensTheOneThatAnglesAreMeasuredFromAndAnUntouchedSheetChangesNothing() {
        Teaching taught = Teaching.NONE
                .withTolerancePercent(1.0 / 3)
                .withFlippedLabel("left")
                .withPickPoint(new Point(5, 5))
                .withZones(List.of(new Zone(Rings.box(50, -5, 70, 15), null)))
                .withMeasures(List.of(new Measure("bore", Measure.Kind.DIAMETER, HOLE, 5.9, null)));
        GalleryState gallery = new GalleryState(
                1,
                List.of(BRACKET, BRACKET.withId("b").withTeaching(taught).moved(Similarity.of(1, 30, 9, 9, false))),
                null);

        EntrySheet sheet = EntrySheet.of(running(gallery), "a");

        assertThat(sheet.draft().id()).isEqualTo("b");
        assertThat(sheet.kinds()).hasSameSizeAs(Measure.Kind.values());
        assertThat(on(gallery, sheet.draft()).taught()).isEqualTo(gallery.entries());
    }

    @Test
    void aTrialGaugesTheLabelsRecentPartsAndLeavesAFaultyMeasureOut() {
        DraftTrials trials =
                new DraftTrials(() -> Stream.of(bracket(3.1), Samples.WEDGE.withMmPerUnit(1.0), bracket(3.02))
                        .map(part -> new PastPart(part, null))
                        .toList());
        EntryDraft.TypedMeasure nowhere =
                new EntryDraft.TypedMeasure("rim", "diameter", List.of(new Point(40, 0)), "", "");

        DraftTrials.Trial trial = trials.of(draft(nowhere, bore("5.9", "6.1")), running(TAUGHT));

        assertThat(trial.measures().get(0).fault()).contains("not round");
        assertThat(trial.measures().get(1).own()).isCloseTo(6, within(0.02));
        assertThat(trial.samples()).extracting(DraftTrials.Part::passes).containsExactly(true);
        assertThat(trial.recent()).extracting(DraftTrials.Part::passes).containsExactly(false, true);
        assertThat(trial.recent().get(0).measurements().get(0).value()).isCloseTo(6.2, within(0.02));
    }
}
