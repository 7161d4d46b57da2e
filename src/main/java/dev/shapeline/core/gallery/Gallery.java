package dev.shapeline.core.gallery;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything taught at one moment. Entries have distinct ids and are held in the order of them, so that breaking a tie
 * by position breaks it by id.
 */
public record Gallery(List<Specimen> entries, @Nullable Model model, Map<String, Camera> cameras, Recipes recipes) {
    public static final Gallery EMPTY = new Gallery(List.of(), null);

    public Gallery {
        entries = entries.stream().sorted(Comparator.comparing(Specimen::id)).toList();
        cameras = Map.copyOf(cameras);
    }

    /** A gallery without cameras or recipes. */
    public Gallery(List<Specimen> entries, @Nullable Model model) {
        this(entries, model, Map.of(), Recipes.NONE);
    }

    /** The entry with an id, if there is one. */
    public @Nullable Specimen entry(String id) {
        int low = 0;
        for (int high = entries.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (entries.get(middle).id().compareTo(id) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < entries.size() && entries.get(low).id().equals(id) ? entries.get(low) : null;
    }
}
