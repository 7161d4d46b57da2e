package dev.shapeline.cli;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.RecipePlans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "recipe",
        description = "Say which label goes to which bin, and change over, while the line runs.",
        subcommands = {
            RecipeCommand.Put.class,
            RecipeCommand.Use.class,
            RecipeCommand.All.class,
            RecipeCommand.Show.class,
            RecipeCommand.Remove.class
        })
final class RecipeCommand {
    /** What the commands that write have in common. */
    abstract static class Edit implements Runnable {
        @Mixin
        private GalleryPublisher publisher;

        abstract Plan plan();

        @Override
        public void run() {
            publisher.publish(plan());
        }
    }

    @Command(name = "set", description = "Name a set of bins. A recipe of that name is replaced.")
    static final class Put extends Edit {
        @Parameters(index = "0", paramLabel = "NAME")
        private String name = "";

        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "LABEL=BIN",
                description = "Every other label gets bin 0.")
        private List<String> bins = new ArrayList<>();

        @Option(names = "--number", paramLabel = "N", description = "What a PLC calls it, from 1 to 65535.")
        private int number = Recipe.UNNUMBERED;

        @Override
        Plan plan() {
            return RecipePlans.set(Shape.composed(name), Recipe.parse(bins, number));
        }
    }

    @Command(name = "use", description = "Change over, for the line or for one camera.")
    static final class Use extends Edit {
        @Parameters(arity = "0..1", paramLabel = "NAME")
        private @Nullable String name;

        @Option(names = "--none", description = "Use none: every part gets bin 0. A camera follows the line again.")
        private boolean none;

        @Option(names = "--camera", paramLabel = "NAME", description = "Only for this camera.")
        private @Nullable String camera;

        @Override
        Plan plan() {
            if (none == (name != null)) {
                throw new IllegalArgumentException("give either a recipe's NAME or --none");
            }
            if (camera != null && camera.isBlank()) {
                throw new IllegalArgumentException("--camera needs a name");
            }
            return RecipePlans.use(
                    name == null ? null : Shape.composed(name), camera == null ? null : Shape.composed(camera));
        }
    }

    @Command(name = "remove", description = "Forget a recipe that is not in use.")
    static final class Remove extends Edit {
        @Parameters(paramLabel = "NAME")
        private String name = "";

        @Override
        Plan plan() {
            return RecipePlans.remove(Shape.composed(name));
        }
    }

    @Command(name = "list", description = "List the recipes, and where each is in use.")
    static final class All implements Runnable {
        @Mixin
        private LiveGallery gallery;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            Recipes recipes = gallery.read().recipes();
            Listing listing = new Listing(output.format(), "name", "number", "labels", "inUse");
            recipes.all()
                    .forEach((name, recipe) -> listing.add(
                            name,
                            recipe.number() == Recipe.UNNUMBERED ? null : recipe.number(),
                            recipe.bins().size(),
                            recipes.users(name).isEmpty() ? null : String.join(", ", recipes.users(name))));
            listing.print();
        }
    }

    @Command(name = "show", description = "List a recipe's bins.")
    static final class Show implements Runnable {
        @Parameters(arity = "0..1", paramLabel = "NAME", description = "By default, the line's.")
        private @Nullable String name;

        @Mixin
        private LiveGallery gallery;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            GalleryState state = gallery.read();
            String shown = name == null ? state.recipes().nameFor(null) : Shape.composed(name);
            if (shown == null) {
                throw new IllegalArgumentException("the line uses no recipe: name one from 'shapeline recipe list'");
            }
            Set<String> taught = state.labels();
            Listing listing = new Listing(output.format(), "label", "bin", "taught");
            state.recipes()
                    .named(shown)
                    .bins()
                    .forEach((label, bin) -> listing.add(label, bin, taught.contains(label)));
            listing.print();
        }
    }
}
