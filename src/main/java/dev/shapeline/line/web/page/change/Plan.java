package dev.shapeline.line.web.page.change;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.client.RecipeWriter;
import dev.shapeline.line.kafka.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator wants changed. */
public interface Plan {
    /**
     * Works out the steps, and writes nothing.
     *
     * @throws IllegalArgumentException saying why it should not be done
     */
    Change on(Line line);

    /**
     * The line as a plan finds it.
     *
     * @param pipeline decides by {@code gallery}
     */
    record Line(Cluster cluster, GalleryState gallery, Pipeline pipeline) {
        GalleryState galleryAt(long revision) {
            try (GalleryLog log = new GalleryLog(cluster)) {
                return log.at(revision);
            }
        }
    }

    /** Changes a camera, or with null the line, over to a recipe. */
    static Plan recipe(String name, @Nullable String camera) {
        return line -> {
            List<String> warnings = new ArrayList<>();
            return new Change(
                    "use the recipe " + name + (camera == null ? "" : " for the camera " + camera),
                    RecipeWriter.changeover(line.gallery(), name, camera, warnings::add),
                    warnings);
        };
    }

    /** Makes the gallery what it was. That takes recipes, calibrations and the model back too, which is easily forgotten. */
    static Plan rollback(long revision) {
        return line -> {
            List<GalleryEvent.Step> steps = line.gallery().stepsTo(line.galleryAt(revision));
            return new Change(
                    "rollback " + revision,
                    steps,
                    steps.stream()
                            .flatMap(step -> Stream.ofNullable(sideEffect(step)))
                            .toList());
        };
    }

    private static @Nullable String sideEffect(GalleryEvent.Step step) {
        if (step instanceof GalleryEvent.UseRecipe use) {
            return "it also changes " + (use.camera() == null ? "the line" : "the camera " + use.camera()) + " over to "
                    + (use.name() == null ? "no recipe of its own" : "the recipe " + use.name());
        }
        if (step instanceof GalleryEvent.SetRecipe set) {
            return "it also " + (set.recipe() == null ? "removes" : "restores") + " the recipe " + set.name();
        }
        if (step instanceof GalleryEvent.SetCamera set) {
            return "it also " + (set.json() == null ? "removes the" : "restores an older")
                    + " calibration of the camera " + set.name();
        }
        return step instanceof GalleryEvent.SetModel ? "it also changes the learned model" : null;
    }
}
