package dev.shapeline.core.gallery;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Everything taught at one moment. Entries have distinct ids and are held in the order of them, so that breaking a tie
 * by position breaks it by id.
 */
public record Gallery(
        List<Specimen> entries,
        @Nullable Model model,
        Map<String, Camera> cameras,
        Recipes recipes,
        Map<String, Station> stations) {
    public static final Gallery EMPTY = new Gallery(List.of(), null);

    public Gallery {
        entries = entries.stream().sorted(Comparator.comparing(Specimen::id)).toList();
        cameras = Map.copyOf(cameras);
        stations = Collections.unmodifiableMap(new TreeMap<>(stations));
    }

    /** A gallery without stations. */
    public Gallery(List<Specimen> entries, @Nullable Model model, Map<String, Camera> cameras, Recipes recipes) {
        this(entries, model, cameras, recipes, Map.of());
    }

    /** A gallery without cameras or recipes. */
    public Gallery(List<Specimen> entries, @Nullable Model model) {
        this(entries, model, Map.of(), Recipes.NONE);
    }

    /** The same entries, for contours that other calibrations correct. */
    public Gallery withCameras(Map<String, Camera> others) {
        return new Gallery(entries, model, others, recipes, stations);
    }

    public Gallery withRecipes(Recipes others) {
        return new Gallery(entries, model, cameras, others, stations);
    }

    /** The entry with an id, if there is one. */
    public @Nullable Specimen entry(String id) {
        return withId(entries, Specimen::id, id);
    }

    /** The same in any list that is in the order of its ids. */
    public static <T> @Nullable T withId(List<T> items, Function<T, String> idOf, String id) {
        int at = firstFrom(items, idOf, id);
        return at < items.size() && idOf.apply(items.get(at)).equals(id) ? items.get(at) : null;
    }

    /** The items that have a key, in a list that is in the order of its keys. */
    public static <T> List<T> withKey(List<T> items, Function<T, String> keyOf, String key) {
        return items.subList(firstFrom(items, keyOf, key), firstFrom(items, keyOf, key + Character.MIN_VALUE));
    }

    private static <T> int firstFrom(List<T> items, Function<T, String> keyOf, String key) {
        int low = 0;
        for (int high = items.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (keyOf.apply(items.get(middle)).compareTo(key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
