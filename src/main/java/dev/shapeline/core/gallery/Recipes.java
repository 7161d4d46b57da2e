package dev.shapeline.core.gallery;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryEvent.SetRecipe;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.UseRecipe;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A line's recipes, and which are in use. Immutable.
 *
 * @param all by name
 * @param inUse a recipe's name for each camera that has its own, and under {@link #LINE} for all others
 */
public record Recipes(Map<String, Recipe> all, Map<String, String> inUse) {
    public static final Recipes NONE = new Recipes(Map.of(), Map.of());
    public static final String LINE = "";

    public Recipes {
        all = Collections.unmodifiableMap(new TreeMap<>(all));
        inUse = Collections.unmodifiableMap(new TreeMap<>(inUse));
    }

    /** The camera that saw a query: the calibration that it names, or else its attribute {@code camera}. */
    public static @Nullable String cameraOf(Shape query) {
        return query.camera() != null ? query.camera() : query.capture().camera();
    }

    /** The name of the recipe that holds for a camera, or with null for the line. */
    public @Nullable String nameFor(@Nullable String camera) {
        return inUse.getOrDefault(camera == null ? LINE : Shape.composed(camera), inUse.get(LINE));
    }

    /**
     * 0 when the recipe lacks the label, or does not exist. A stored recipe may spell the label with outer spaces, which
     * it loses when it is taught again from a file.
     */
    public int bin(String name, String label) {
        Recipe recipe = all.get(name);
        Map<String, Integer> bins = recipe == null ? Map.of() : recipe.bins();
        if (bins.containsKey(label)) {
            return bins.get(label);
        }
        List<Integer> spaced = bins.keySet().stream()
                .filter(stored ->
                        stored.contains(label) && Shape.trimmed(stored).equals(label))
                .map(bins::get)
                .distinct()
                .toList();
        return spaced.size() == 1 ? spaced.get(0) : 0;
    }

    /** {@link Recipe#UNNUMBERED} too when there is no such recipe. */
    public int number(@Nullable String name) {
        Recipe recipe = name == null ? null : all.get(name);
        return recipe == null ? Recipe.UNNUMBERED : recipe.number();
    }

    /** The name of the recipe with a number, if exactly one has it. */
    public Optional<String> numbered(int number) {
        List<String> names =
                all.keySet().stream().filter(name -> number(name) == number).toList();
        return number != Recipe.UNNUMBERED && names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
    }

    /** Throws {@link IllegalArgumentException}, naming those that there are, when there is no such recipe. */
    public Recipe named(String name) {
        Recipe recipe = all.get(name);
        if (recipe == null) {
            throw new IllegalArgumentException("there is no recipe " + name + ": the line has "
                    + (all.isEmpty() ? "none" : String.join(", ", all.keySet())));
        }
        return recipe;
    }

    /** Where a recipe is in use, in words: "the line", "camera left". */
    public List<String> users(String name) {
        return inUse.keySet().stream()
                .filter(camera -> name.equals(inUse.get(camera)))
                .map(camera -> camera.equals(LINE) ? "the line" : "camera " + camera)
                .toList();
    }

    /** These recipes, in use where {@code past} had them. One that has been removed since is as it was then. */
    public Recipes usedAs(Recipes past) {
        Map<String, Recipe> known = new HashMap<>(past.all);
        known.keySet().retainAll(past.inUse.values());
        known.putAll(all);
        return new Recipes(known, past.inUse);
    }

    Recipes after(SetRecipe step) {
        Map<String, Recipe> next = new HashMap<>(all);
        next.compute(Shape.composed(step.name()), (name, old) -> step.recipe());
        return new Recipes(next, inUse);
    }

    Recipes after(UseRecipe step) {
        Map<String, String> next = new HashMap<>(inUse);
        String name = step.name();
        next.compute(
                Shape.composed(requireNonNullElse(step.camera(), LINE)),
                (camera, old) -> name == null ? null : Shape.composed(name));
        return new Recipes(all, next);
    }

    /** The steps that turn these into others. */
    List<Step> stepsTo(Recipes wanted) {
        List<Step> steps = new ArrayList<>();
        GalleryState.differing(all, wanted.all).forEach(name -> steps.add(new SetRecipe(name, wanted.all.get(name))));
        GalleryState.differing(inUse, wanted.inUse)
                .forEach(camera ->
                        steps.add(new UseRecipe(wanted.inUse.get(camera), camera.equals(LINE) ? null : camera)));
        return steps;
    }
}
