package dev.shapeline.core.gallery;

import dev.shapeline.core.gallery.GalleryEvent.Remove;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.support.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the gallery log says at one revision, before anything is derived from it. Immutable.
 *
 * @param entries with distinct ids, in the order that they were taught; they have not been checked for being usable
 * @param model the bytes of a model file, not checked either
 * @param cameras the text of each calibration by its name, not checked either
 */
public record GalleryState(
        long revision,
        List<Shape> entries,
        @Nullable ByteBuffer model,
        Map<String, String> cameras,
        Recipes recipes,
        Map<String, Station> stations) {

    public static final GalleryState EMPTY = new GalleryState(0, List.of(), null);

    /** A gallery without cameras, recipes or stations. */
    public GalleryState(long revision, List<Shape> entries, @Nullable ByteBuffer model) {
        this(revision, entries, model, Map.of(), Recipes.NONE, Map.of());
    }

    /** Whether it has nothing at all, of any kind. */
    public boolean isEmpty() {
        return EMPTY.stepsTo(this).isEmpty();
    }

    /** Every label that a part can be matched to, those of flipped parts included. */
    public Set<String> labels() {
        return entries.stream()
                .flatMap(entry -> Stream.of(entry.labelOrId(), entry.teaching().flippedLabel()))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** The cameras that have entries of their own, or belong to a station. */
    public Set<String> views() {
        return Stream.concat(
                        entries.stream().map(entry -> entry.teaching().view()),
                        stations.values().stream().flatMap(station -> station.cameras().stream()))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** Throws {@link IllegalArgumentException}, naming the cameras that there are, when there is none of this name. */
    public String calibration(String camera) {
        String json = cameras.get(camera);
        if (json == null) {
            throw new IllegalArgumentException("the line has no camera " + camera + ": it has "
                    + (cameras.isEmpty() ? "none" : String.join(", ", new TreeSet<>(cameras.keySet()))));
        }
        return json;
    }

    /** A copy of the model's bytes. */
    public byte @Nullable [] modelBytes() {
        return model == null ? null : Bytes.of(model);
    }

    /**
     * The ids of the entries that have one of these ids or labels.
     *
     * @throws IllegalArgumentException when a name fits no entry
     */
    public Set<String> idsNamed(List<String> names) {
        Set<String> ids = new TreeSet<>();
        for (String name : names) {
            List<String> named = entries.stream()
                    .filter(entry ->
                            entry.id().equals(name) || entry.labelOrId().equals(Shape.composed(name)))
                    .map(Shape::id)
                    .toList();
            if (named.isEmpty()) {
                throw new IllegalArgumentException(
                        "no entry has the id or label \"" + name + "\", so nothing was removed");
            }
            ids.addAll(named);
        }
        return ids;
    }

    /** The steps that turn this gallery into another. */
    public List<Step> stepsTo(GalleryState wanted) {
        // Revisions of one log begin alike, up to the oldest entry that has been replaced or removed.
        int alike = 0;
        while (alike < Math.min(entries.size(), wanted.entries.size())
                && entries.get(alike).equals(wanted.entries.get(alike))) {
            alike++;
        }
        Map<String, Shape> surplus = new HashMap<>();
        entries.subList(alike, entries.size()).forEach(entry -> surplus.put(entry.id(), entry));
        List<Step> steps = new ArrayList<>();
        for (Shape entry : wanted.entries.subList(alike, wanted.entries.size())) {
            if (!entry.equals(surplus.remove(entry.id()))) {
                steps.add(new Teach(entry));
            }
        }
        surplus.keySet().stream().sorted().forEach(id -> steps.add(new Remove(id)));
        if (!Objects.equals(model, wanted.model)) {
            steps.add(new SetModel(wanted.model));
        }
        differing(cameras, wanted.cameras)
                .forEach(name -> steps.add(new GalleryEvent.SetCamera(name, wanted.cameras.get(name))));
        steps.addAll(recipes.stepsTo(wanted.recipes));
        differing(stations, wanted.stations)
                .forEach(name -> steps.add(new GalleryEvent.SetStation(name, wanted.stations.get(name))));
        return steps;
    }

    /** The keys under which two maps disagree, in order. */
    static Set<String> differing(Map<String, ?> one, Map<String, ?> other) {
        Set<String> keys = new TreeSet<>(one.keySet());
        keys.addAll(other.keySet());
        keys.removeIf(key -> Objects.equals(one.get(key), other.get(key)));
        return keys;
    }
}
