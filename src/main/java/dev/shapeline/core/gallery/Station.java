package dev.shapeline.core.gallery;

import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cameras that see the same part under one trigger.
 *
 * @param cameras the first one's trigger and recipe are the part's
 * @param withinMs the longest time from a part's first view to its last
 * @param behind for a later camera, by how many triggers it sees a part after the first
 * @param wrap how many numbers the trigger runs through before it begins again, or {@link #NO_WRAP}
 */
public record Station(List<String> cameras, long withinMs, Map<String, Integer> behind, long wrap) {
    public static final long NO_WRAP = 0;

    /** All views of a part must fit in one record of a store. */
    public static final int MOST_CAMERAS = 8;

    /** Parts are held in memory for as long as they wait. */
    public static final long LONGEST_WAIT_MS = 600_000;

    /** Throws {@link IllegalArgumentException}, saying what is wrong. */
    public Station {
        cameras = cameras.stream().map(Shape::composed).toList();
        if (cameras.size() < 2
                || cameras.size() > MOST_CAMERAS
                || Set.copyOf(cameras).size() < cameras.size()) {
            throw new IllegalArgumentException("a station has from 2 to " + MOST_CAMERAS + " cameras, each named once");
        }
        if (cameras.stream().anyMatch(camera -> camera.isBlank() || camera.length() > Limits.NAME)) {
            throw new IllegalArgumentException("a camera's name has 1 to " + Limits.NAME + " characters");
        }
        if (withinMs < 1 || withinMs > LONGEST_WAIT_MS) {
            throw new IllegalArgumentException("a station waits from 1 to " + LONGEST_WAIT_MS + " ms");
        }
        if (wrap < 0) {
            throw new IllegalArgumentException("a trigger cannot run through " + wrap + " numbers");
        }
        Map<String, Integer> checked = new TreeMap<>();
        behind.forEach((camera, triggers) -> checked.put(Shape.composed(camera), triggers));
        for (Map.Entry<String, Integer> later : checked.entrySet()) {
            if (cameras.indexOf(later.getKey()) < 1) {
                throw new IllegalArgumentException("only the cameras after " + cameras.get(0) + " can be behind, and "
                        + later.getKey() + " is none of them");
            }
            if (later.getValue() < 0 || (wrap != NO_WRAP && later.getValue() >= wrap)) {
                throw new IllegalArgumentException(
                        "the camera " + later.getKey() + " cannot be " + later.getValue() + " triggers behind");
            }
        }
        behind = Collections.unmodifiableMap(checked);
    }

    /** One whose cameras all see a part under the same trigger. */
    public Station(List<String> cameras, long withinMs) {
        this(cameras, withinMs, Map.of(), NO_WRAP);
    }

    public int behind(String camera) {
        return behind.getOrDefault(camera, 0);
    }

    /** The trigger under which the first camera saw the part that a camera sees under this one; null if that cannot be told. */
    public @Nullable String partOf(String camera, @Nullable String trigger) {
        if (trigger == null || trigger.isBlank() || trigger.length() > Limits.NAME) {
            return null;
        }
        if (!trigger.strip().matches("\\d{1,18}")) {
            return behind(camera) == 0 ? trigger : null;
        }
        long number = Long.parseLong(trigger.strip()) - behind(camera);
        return String.valueOf(wrap == NO_WRAP ? number : Math.floorMod(number, wrap));
    }

    /** Such as "top, side (3 behind) within 500 ms". */
    public String description() {
        return cameras.stream()
                        .map(camera -> behind(camera) == 0 ? camera : camera + " (" + behind(camera) + " behind)")
                        .collect(Collectors.joining(", "))
                + " within " + withinMs + " ms" + (wrap == NO_WRAP ? "" : ", with " + wrap + " trigger numbers");
    }
}
