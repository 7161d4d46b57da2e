package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.shape.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Changes to a line's recipes, and to which of them are in use. */
public final class RecipePlans {
    private RecipePlans() {}

    /** Adds or replaces a recipe. One without a number keeps the number that it had. */
    public static Plan set(String name, Recipe given) {
        if (name.isBlank() || name.length() > Limits.NAME) {
            throw new IllegalArgumentException("a recipe's name has 1 to " + Limits.NAME + " characters");
        }
        return Plan.naming(Set.of(), line -> {
            Recipes recipes = line.gallery().recipes();
            Recipe recipe =
                    given.number() == Recipe.UNNUMBERED ? new Recipe(given.bins(), recipes.number(name)) : given;
            recipes.numbered(recipe.number())
                    .filter(other -> !other.equals(name))
                    .ifPresent(other -> {
                        throw new IllegalArgumentException(
                                "the recipe " + other + " has the number " + recipe.number());
                    });
            return new Change("set the recipe " + name, new GalleryEvent.SetRecipe(name, recipe))
                    .warning(untaught(line.gallery(), recipe));
        });
    }

    /** Changes a camera, or with a null camera the line, over to a recipe or to none. */
    public static Plan use(@Nullable String name, @Nullable String camera) {
        return Plan.naming(Set.of(), line -> {
            GalleryState now = line.gallery();
            List<String> warnings = new ArrayList<>(
                    name == null ? List.of() : untaught(now, now.recipes().named(name)));
            if (camera == null) {
                now.recipes().inUse().forEach((other, own) -> {
                    if (!other.equals(Recipes.LINE) && !own.equals(name)) {
                        warnings.add("the camera " + other + " stays on its own recipe, " + own);
                    }
                });
            } else if (name != null && !now.cameras().containsKey(camera)) {
                warnings.add("the line has no calibration " + camera
                        + ", so this holds only for contours with the attribute camera=" + camera);
            }
            String note = (name == null ? "use no recipe" : "use the recipe " + name)
                    + (camera == null ? "" : " for the camera " + camera);
            return new Change(note, new GalleryEvent.UseRecipe(name, camera)).warning(warnings);
        });
    }

    /** Forgets a recipe that is not in use. */
    public static Plan remove(String name) {
        return Plan.naming(Set.of(), line -> {
            line.gallery().recipes().named(name);
            List<String> users = line.gallery().recipes().users(name);
            if (!users.isEmpty()) {
                throw new IllegalArgumentException("the recipe " + name + " is in use for "
                        + String.join(" and ", users) + ", so it was not removed");
            }
            return new Change("remove the recipe " + name, new GalleryEvent.SetRecipe(name, null));
        });
    }

    private static List<String> untaught(GalleryState gallery, Recipe recipe) {
        Set<String> untaught = new TreeSet<>(recipe.bins().keySet());
        untaught.removeAll(gallery.labels());
        return untaught.isEmpty() ? List.of() : List.of("nothing is taught as " + Names.all(untaught));
    }
}
