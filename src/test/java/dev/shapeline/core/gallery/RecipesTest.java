package dev.shapeline.core.gallery;

import static dev.shapeline.testing.Samples.ELL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.GalleryReader;
import dev.shapeline.testing.MemoryRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RecipesTest {
    private static final Shape SMALL = ELL.withMmPerUnit(1.0);
    private static final Shape LARGE = ELL.withId("large").withLabel("large").withMmPerUnit(1.02);

    private static GalleryState after(List<? extends GalleryEvent.Step> steps) {
        MemoryRegistry registry = new MemoryRegistry();
        EventWriter<GalleryEvent> writer = EventWriter.of(Codecs.GALLERY, "", registry);
        GalleryReader reader = new GalleryReader(registry);
        GalleryFold fold = new GalleryFold();
        steps.forEach(step -> fold.apply(
                reader.read(new byte[1], writer.write(new GalleryEvent(step, null, null))), fold.revision(), 0));
        return fold.state();
    }

    private static Pipeline with(GalleryEvent.Step... more) {
        List<GalleryEvent.Step> steps = new ArrayList<>(List.of(
                new GalleryEvent.Teach(SMALL),
                new GalleryEvent.Teach(LARGE),
                new GalleryEvent.SetRecipe("monday", Recipe.parse(List.of("ell=3"), 0)),
                new GalleryEvent.UseRecipe("monday", null)));
        steps.addAll(List.of(more));
        return new GalleryIndexer(MatchSettings.of(Profile.PARTS), reason -> {}).index(after(steps));
    }

    @Test
    void aLookAlikeFromAnotherProductGetsBinZero() {
        assertThat(with().decide(SMALL)).extracting(Answer::bin, Answer::recipe).containsExactly(3, "monday");
        assertThat(with().decide(LARGE))
                .extracting(Answer::label, Answer::bin, Answer::recipe)
                .containsExactly("large", 0, "monday");
    }

    @Test
    void aChangeoverTakesEffectOnTheEntriesThatAreIndexedAlready() {
        Pipeline monday = with();
        Recipes next = monday.gallery()
                .recipes()
                .after(new GalleryEvent.SetRecipe("tuesday", Recipe.parse(List.of("large=5"), 0)))
                .after(new GalleryEvent.UseRecipe("tuesday", null));
        Pipeline tuesday = monday.with(new Gallery(monday.gallery().entries(), null, Map.of(), next));

        assertThat(tuesday.decide(SMALL).bin()).isZero();
        assertThat(tuesday.decide(LARGE).bin()).isEqualTo(5);
        assertThat(monday.decide(SMALL).bin()).isEqualTo(3);
    }

    @Test
    void aFlawedPartOfTheRecipeGetsBinZero() {
        Shape holed = SMALL.withRings(SMALL.outline(), List.of(Ring.of(5, 20, 10, 20, 10, 25, 5, 25)));

        assertThat(with().decide(holed))
                .extracting(Answer::verdict, Answer::label, Answer::bin)
                .containsExactly(Verdict.OUT_OF_TOLERANCE, "ell", 0);
    }

    @Test
    void aCameraWhoseRecipeIsGoneDoesNotFallBackOnTheLines() {
        Pipeline pipeline = with(new GalleryEvent.UseRecipe("gone", "left"));

        assertThat(pipeline.decide(SMALL.withCapture(Capture.of(Map.of("camera", "left"))))
                        .bin())
                .isZero();
        assertThat(pipeline.decide(SMALL.withCapture(Capture.of(Map.of("camera", "right"))))
                        .bin())
                .isEqualTo(3);
    }

    @Test
    void pairsAreReadAsLabelsAreCompared() {
        assertThat(Recipe.parse(List.of("d=8=2", "Du\u0308se=4"), 0).bins())
                .isEqualTo(Map.of("d=8", 2, "D\u00fcse", 4));
        for (String bad : List.of("a", "=1", "a=-1", "a=1.5", "a=65536", "b=2")) {
            assertThatThrownBy(() -> Recipe.parse(List.of("b=1", bad), 0))
                    .as(bad)
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Property(tries = 100, seed = "1")
    void aRollbackRestoresRecipesAndTheirUse(
            @ForAll @Size(max = 12) List<@IntRange(max = 35) Integer> first,
            @ForAll @Size(max = 12) List<@IntRange(max = 35) Integer> then) {
        List<GalleryEvent.Step> log =
                new ArrayList<>(first.stream().map(RecipesTest::step).toList());
        GalleryState wanted = after(log);
        then.forEach(code -> log.add(step(code)));
        log.addAll(after(log).stepsTo(wanted));

        assertThat(after(log).recipes()).isEqualTo(wanted.recipes());
    }

    private static GalleryEvent.Step step(int code) {
        String name = "r" + code % 3;
        int variant = code / 6;
        return code % 2 == 0
                ? new GalleryEvent.SetRecipe(name, variant == 0 ? null : new Recipe(Map.of("ell", variant), variant))
                : new GalleryEvent.UseRecipe(variant == 0 ? null : name, variant % 2 == 0 ? null : "c" + variant);
    }
}
