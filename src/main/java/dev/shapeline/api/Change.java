package dev.shapeline.api;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Review;
import dev.shapeline.core.teach.StationPlans;
import dev.shapeline.input.CameraInput;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A change to what a line knows, for a {@link LineClient}, a {@link ShapeMatcher} or a {@link LineTestKit}. It goes
 * through the same review as the commands' changes, and takes effect whole or not at all. It is immutable.
 *
 * <pre>{@code
 * client.apply(Lesson.of(Path.of("drawings"))
 *         .then(Change.recipe("day", Map.of("bracket", 1, "wedge", 2)))
 *         .then(Change.useRecipe("day")));
 * }</pre>
 */
public sealed class Change permits Lesson {
    final Plan plan;

    Change(Plan plan) {
        this.plan = plan;
    }

    /**
     * {@return a change that forgets entries}
     *
     * @param names their ids or labels
     */
    public static Change forget(String... names) {
        return new Change(GalleryPlans.remove(List.of(names), false));
    }

    /**
     * {@return a change that adds or replaces a recipe}
     *
     * @param name of the recipe
     * @param bins for each label a number up to 65,535. A label that is left out has bin 0
     */
    public static Change recipe(String name, Map<String, Integer> bins) {
        return new Change(RecipePlans.set(name, new Recipe(bins, Recipe.UNNUMBERED)));
    }

    /**
     * {@return a change that takes the line over to a recipe} Until it has one, every part gets bin 0.
     *
     * @param name of the recipe
     */
    public static Change useRecipe(String name) {
        return new Change(RecipePlans.use(name, null));
    }

    /**
     * {@return a change that adds or replaces a camera's calibration}
     *
     * @param name of the camera
     * @param file as {@code shapeline calibrate} wrote it. It is read at once
     */
    public static Change calibration(String name, Path file) {
        Camera camera = Inputs.checked(() -> CameraInput.read(file));
        return new Change(GalleryPlans.camera(name, camera));
    }

    /**
     * {@return a change that makes cameras a station} They see the same part under one trigger, and it gets one decision.
     *
     * @param name of the station
     * @param within the longest time from a part's first view to its last. A part with a view missing gets bin 0
     * @param cameras two or more, each taught {@linkplain Lesson#withView its own view}
     */
    public static Change station(String name, Duration within, String... cameras) {
        return new Change(StationPlans.set(name, new Station(List.of(cameras), within.toMillis())));
    }

    /**
     * {@return this change and then another, as one}
     *
     * @param next may build on this one
     */
    public final Change then(Change next) {
        return new Change(plan.then(next.plan));
    }

    /** What a change has done. */
    public static final class Applied {
        private final long revision;
        private final Review review;

        Applied(long revision, Review review) {
            this.revision = revision;
            this.review = review;
        }

        /** {@return the revision of the gallery that holds it} Whatever a client sends from here on is decided with it. */
        public long revision() {
            return revision;
        }

        /** {@return what a person should be told, such as a sample that was left out} */
        public List<String> warnings() {
            return List.copyOf(review.change().warnings());
        }

        /** {@return what it took from the line, in words: entries, checks and bins} */
        public List<String> losses() {
            return List.copyOf(review.losses());
        }

        @Override
        public String toString() {
            return "revision " + revision + ": " + review.change().note();
        }
    }
}
