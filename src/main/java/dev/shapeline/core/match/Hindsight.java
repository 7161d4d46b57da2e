package dev.shapeline.core.match;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A gallery on trial, for parts of the past. Each keeps the calibration that it was taken under, since its camera may have been
 * moved since. Safe to share between threads.
 */
public final class Hindsight {
    private final Pipeline pipeline;
    private final Set<String> onTrial;
    private final Map<List<String>, Pipeline> variants = new ConcurrentHashMap<>();
    private final Map<Recipes, Hindsight> products = new ConcurrentHashMap<>();

    /** {@code onTrial}: the cameras whose calibration is itself being tried, and so holds for all their parts. */
    public Hindsight(Pipeline pipeline, Set<String> onTrial) {
        this.pipeline = pipeline;
        this.onTrial = Set.copyOf(onTrial);
    }

    /** The same trial for the parts that passed while the line had these recipes in use. Their bins are those on trial. */
    public Hindsight during(Recipes past) {
        Gallery gallery = pipeline.gallery();
        return past.inUse().equals(gallery.recipes().inUse())
                ? this
                : products.computeIfAbsent(
                        gallery.recipes().usedAs(past),
                        used -> new Hindsight(pipeline.with(pipeline.revision(), gallery.withRecipes(used)), onTrial));
    }

    /** What decides a part. Its entries are always as the gallery on trial has them. */
    public Pipeline pipelineFor(PastPart part) {
        String camera = part.shape().camera();
        String calibration = part.calibration();
        return camera == null || calibration == null || onTrial.contains(camera)
                ? pipeline
                : variants.computeIfAbsent(List.of(camera, calibration), key -> variant(camera, calibration));
    }

    private Pipeline variant(String name, String calibration) {
        Map<String, Camera> cameras = new HashMap<>(pipeline.gallery().cameras());
        try {
            cameras.put(name, Camera.parse(calibration));
        } catch (IllegalArgumentException unusable) {
            // The line did not use it either.
            cameras.remove(name);
        }
        return cameras.equals(pipeline.gallery().cameras())
                ? pipeline
                : pipeline.with(pipeline.revision(), pipeline.gallery().withCameras(cameras));
    }
}
