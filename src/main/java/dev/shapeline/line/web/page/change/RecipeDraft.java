package dev.shapeline.line.web.page.change;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.input.source.InputFile;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A recipe as its form holds it, with bins as they were typed.
 *
 * @param revision the one that the form was opened on
 * @param use whether the line is to change over to it
 * @param bins a row for each label that is taught or that the recipe names. An empty bin is none
 */
public record RecipeDraft(String name, long revision, boolean use, List<Row> bins) {
    /** Nobody types more. */
    private static final int MOST_LABELS = 500;

    public record Row(String label, String bin) {}

    public RecipeDraft {
        bins = List.copyOf(bins);
    }

    /** Of a recipe, or with an empty name of a new one, which is to be used if the line uses none. */
    public static RecipeDraft of(Pipeline running, String name) {
        Recipes recipes = running.gallery().recipes();
        Map<String, Integer> bins =
                name.isEmpty() ? Map.of() : recipes.named(name).bins();
        Set<String> labels = new TreeSet<>(bins.keySet());
        labels.addAll(new GalleryState(
                        0,
                        running.gallery().entries().stream()
                                .map(Specimen::shape)
                                .toList(),
                        null)
                .labels());
        if (labels.size() > MOST_LABELS) {
            throw new IllegalArgumentException(
                    "the page edits a recipe of up to " + MOST_LABELS + " labels, and the command 'recipe set' any");
        }
        return new RecipeDraft(
                name,
                running.revision(),
                recipes.inUse().isEmpty(),
                labels.stream()
                        .map(label -> new Row(label, Objects.toString(bins.get(label), "")))
                        .toList());
    }

    public Plan plan() {
        String named = InputFile.label(name);
        Recipe recipe = Recipe.parse(
                bins.stream()
                        .filter(row -> !row.bin().isBlank())
                        .map(row -> row.label() + "=" + Typed.whole("bin of " + row.label(), row.bin()))
                        .toList(),
                Recipe.UNNUMBERED);
        if (recipe.bins().isEmpty()) {
            throw new IllegalArgumentException("give at least one label a bin");
        }
        Plan set = RecipePlans.set(named, recipe)
                .asSeenAt(
                        revision,
                        gallery -> Optional.ofNullable(gallery.recipes().all().get(named)),
                        "the recipe " + named);
        return use ? set.then(RecipePlans.use(named, null)) : set;
    }
}
