package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Changes to a line's stations. */
public final class StationPlans {
    private StationPlans() {}

    /** Adds or replaces a station. */
    public static Plan set(String name, Station station) {
        if (name.isBlank() || name.length() > Limits.NAME) {
            throw new IllegalArgumentException("a station's name has 1 to " + Limits.NAME + " characters");
        }
        return line -> {
            line.gallery()
                    .stations()
                    .forEach((other, its) -> its.cameras().stream()
                            .filter(camera ->
                                    !other.equals(name) && station.cameras().contains(camera))
                            .findFirst()
                            .ifPresent(camera -> {
                                throw new IllegalArgumentException(
                                        "the camera " + camera + " belongs to the station " + other);
                            }));
            boolean counts = station.wrap() == Station.NO_WRAP
                    && station.behind().values().stream().anyMatch(triggers -> triggers > 0);
            return new Change("set the station " + name, new GalleryEvent.SetStation(name, station))
                    .warning(
                            counts
                                    ? List.of(
                                            "if the trigger ever begins again, say after how many numbers, or the parts under way then get bin 0")
                                    : List.of());
        };
    }

    public static Plan remove(String name) {
        return line -> {
            Set<String> all = new TreeSet<>(line.gallery().stations().keySet());
            if (!all.contains(name)) {
                throw new IllegalArgumentException(
                        "there is no station " + name + ": the line has " + (all.isEmpty() ? "none" : Names.all(all)));
            }
            return new Change("remove the station " + name, new GalleryEvent.SetStation(name, null));
        };
    }

    /** The labels that a station could not sort for want of a view, where a change brings that about. */
    static List<String> gaps(GalleryState before, GalleryState after) {
        List<String> gaps = new ArrayList<>(gaps(after));
        gaps.removeAll(gaps(before));
        return gaps;
    }

    private static List<String> gaps(GalleryState gallery) {
        List<String> gaps = new ArrayList<>();
        new TreeMap<>(gallery.stations()).forEach((name, station) -> {
            Set<String> seen = labels(gallery, station.cameras());
            for (String camera : station.cameras()) {
                Set<String> lacking = new TreeSet<>(seen);
                lacking.removeAll(labels(gallery, List.of(camera)));
                if (!lacking.isEmpty()) {
                    gaps.add("the view " + camera + " is not taught for " + Names.some(lacking) + ", so the station "
                            + name + " gives those parts bin 0");
                }
            }
        });
        return gaps;
    }

    private static Set<String> labels(GalleryState gallery, List<String> cameras) {
        return gallery.entries().stream()
                .filter(entry -> entry.teaching().view() == null
                        || cameras.contains(entry.teaching().view()))
                .map(Shape::labelOrId)
                .collect(Collectors.toSet());
    }
}
