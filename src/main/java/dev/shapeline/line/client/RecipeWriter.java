package dev.shapeline.line.client;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.line.kafka.Cluster;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes a line's recipes. Each call makes one revision and returns it, or the present one if there is nothing to
 * change. A request that makes no sense is an {@link IllegalArgumentException}.
 */
public final class RecipeWriter {
    private final GalleryWriter writer;
    private final Consumer<String> warnings;

    public RecipeWriter(Cluster cluster) {
        this(cluster, warning -> {});
    }

    /** {@code warnings} is told of what is allowed, but may be a mistake. */
    public RecipeWriter(Cluster cluster, Consumer<String> warnings) {
        this.writer = new GalleryWriter(cluster);
        this.warnings = warnings;
    }

    /** Adds or replaces a recipe. One without a number keeps the number that it had. */
    public long set(String name, Recipe given, String note) {
        if (name.isBlank() || name.length() > Limits.NAME) {
            throw new IllegalArgumentException("a recipe's name has 1 to " + Limits.NAME + " characters");
        }
        return writer.change(
                now -> {
                    Recipes recipes = now.recipes();
                    Recipe recipe = given.number() == Recipe.UNNUMBERED
                            ? new Recipe(given.bins(), recipes.number(name))
                            : given;
                    recipes.numbered(recipe.number())
                            .filter(other -> !other.equals(name))
                            .ifPresent(other -> {
                                throw new IllegalArgumentException(
                                        "the recipe " + other + " has the number " + recipe.number());
                            });
                    warnOfUntaught(now, recipe, warnings);
                    return recipe.equals(recipes.all().get(name))
                            ? List.of()
                            : List.of(new GalleryEvent.SetRecipe(name, recipe));
                },
                note);
    }

    /** Changes a camera, or with a null camera the line, over to a recipe or to none. */
    public long use(@Nullable String name, @Nullable String camera, String note) {
        return writer.change(now -> changeover(now, name, camera, warnings), note);
    }

    /** The steps that {@link #use} would write on a gallery. */
    public static List<? extends GalleryEvent.Step> changeover(
            GalleryState now, @Nullable String name, @Nullable String camera, Consumer<String> warnings) {
        Map<String, String> inUse = now.recipes().inUse();
        if (name != null) {
            warnOfUntaught(now, now.recipes().named(name), warnings);
        }
        if (camera == null) {
            inUse.forEach((other, own) -> {
                if (!other.equals(Recipes.LINE) && !own.equals(name)) {
                    warnings.accept("the camera " + other + " stays on its own recipe, " + own);
                }
            });
        } else if (name != null && !now.cameras().containsKey(camera)) {
            warnings.accept("the line has no calibration " + camera
                    + ", so this holds only for contours with the attribute camera=" + camera);
        }
        return Objects.equals(name, inUse.get(requireNonNullElse(camera, Recipes.LINE)))
                ? List.of()
                : List.of(new GalleryEvent.UseRecipe(name, camera));
    }

    /** Forgets a recipe that is not in use. */
    public long remove(String name, String note) {
        return writer.change(
                now -> {
                    now.recipes().named(name);
                    List<String> users = now.recipes().users(name);
                    if (!users.isEmpty()) {
                        throw new IllegalArgumentException("the recipe " + name + " is in use for "
                                + String.join(" and ", users) + ", so it was not removed");
                    }
                    return List.of(new GalleryEvent.SetRecipe(name, null));
                },
                note);
    }

    private static void warnOfUntaught(GalleryState state, Recipe recipe, Consumer<String> warnings) {
        Set<String> untaught = new TreeSet<>(recipe.bins().keySet());
        untaught.removeAll(state.labels());
        if (!untaught.isEmpty()) {
            warnings.accept("nothing is taught as " + String.join(", ", untaught));
        }
    }
}
