package dev.shapeline.core.teach;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Unit;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.shape.Zone;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes how the size of entries counts, and keeps all else that they were taught. Each plan takes the entries with some ids
 * or labels or, with none, all that it applies to.
 */
public final class Resizing {
    private Resizing() {}

    /** Lets them match at any size, or with {@code free} false only at their own again. */
    public static Plan anySize(List<String> names, boolean free) {
        return line -> change(
                free ? "free" : "check the size of",
                chosen(line, names, null, entry -> entry.teaching().anySize() != free),
                entry -> entry.withTeaching(entry.teaching().withAnySize(free)));
    }

    /** Gives a scale to those that have none. Their limits become mm. */
    public static Plan scale(List<String> names, double mmPerUnit) {
        return line -> {
            List<Shape> entries = chosen(line, names, "is without a scale", entry -> !Fitter.isScaled(entry));
            List<Shape> drawn =
                    entries.stream().filter(entry -> !unit(entry).isInPixels()).toList();
            if (names.isEmpty() && !drawn.isEmpty() && drawn.size() < entries.size()) {
                throw new IllegalArgumentException("some entries are in pixels and " + Names.some(ids(drawn))
                        + " in units of their own, so one scale cannot suit all: name those that it is for");
            }
            return change(
                    "scale",
                    entries,
                    entry -> entry.withMmPerUnit(mmPerUnit)
                            .withTeaching(
                                    withLengths(entry.teaching(), mmPerUnit).withPixelsOf(null)));
        };
    }

    /** Corrects those in pixels by a camera of the line, which must stand as it did when they were taught. */
    public static Plan followCamera(List<String> names, String name) {
        return line -> {
            Camera camera = Camera.parse(line.gallery().calibration(name));
            List<Shape> entries = chosen(line, names, "is in that camera's pixels", entry -> {
                Unit unit = unit(entry);
                return entry.camera() == null
                        && unit.isInPixels()
                        && (unit.camera() == null || name.equals(unit.camera()));
            });
            Camera earlier = entries.stream().anyMatch(entry -> entry.teaching().pixelsOf() != null)
                    ? lastUnscaled(line, name)
                    : null;
            return change("calibrate", entries, entry -> corrected(entry, name, camera, earlier));
        };
    }

    private static Shape corrected(Shape entry, String name, Camera camera, @Nullable Camera earlier) {
        try {
            Shape plane =
                    camera.correct(inPixels(entry, earlier).withCamera(name)).withCamera(null);
            double factor = Math.sqrt(
                    Math.abs(plane.outline().signedArea() / entry.outline().signedArea()));
            return plane.withTeaching(withLengths(plane.teaching(), factor));
        } catch (UnusableShapeException e) {
            throw new IllegalArgumentException(
                    "nothing was changed, as the entry " + entry.id() + " cannot follow the camera " + name + ": "
                            + e.getMessage() + ". Give it a scale in mm a pixel, or teach it again");
        }
    }

    /** The entry where it lay in the image. */
    private static Shape inPixels(Shape entry, @Nullable Camera earlier) {
        if (entry.teaching().pixelsOf() != null && earlier != null) {
            Shape pixels = entry.mapped(earlier::toPixels);
            PixelGrid grid = entry.grid();
            return pixels.withGrid(grid == null || grid.step() == 0 ? grid : grid.scaled(1 / grid.step()));
        }
        if (entry.frame() == null && unit(entry).kind() != Unit.Kind.STAIRCASE) {
            throw new UnusableShapeException("it does not say where in the image it lay");
        }
        return entry;
    }

    private static @Nullable Camera lastUnscaled(Plan.Line line, String name) {
        return line.revisions().stream()
                .flatMap(revision ->
                        Stream.ofNullable(line.past().apply(revision).cameras().get(name)))
                .distinct()
                .map(Camera::parse)
                .filter(camera -> !camera.calibration().inMm())
                .reduce((older, newer) -> newer)
                .orElse(null);
    }

    private static Teaching withLengths(Teaching taught, double factor) {
        return (taught.tolerance() == null ? taught : taught.withTolerance(times(factor, taught.tolerance())))
                .withZones(taught.zones().stream()
                        .map(zone -> new Zone(zone.points(), times(factor, zone.tolerance())))
                        .toList())
                .withMeasures(taught.measures().stream()
                        .map(one -> !one.kind().isLength()
                                ? one
                                : new Measure(
                                        one.name(),
                                        one.kind(),
                                        one.at(),
                                        times(factor, one.min()),
                                        times(factor, one.max())))
                        .toList());
    }

    private static @Nullable Double times(double factor, @Nullable Double length) {
        return length == null ? null : length * factor;
    }

    /** {@code lacking} says what no entry is, where it is a mistake to find none. */
    private static List<Shape> chosen(
            Plan.Line line, List<String> names, @Nullable String lacking, Predicate<Shape> applies) {
        Set<String> named = new HashSet<>(line.gallery().idsNamed(names));
        List<Shape> entries = line.gallery().entries().stream()
                .filter(entry -> (names.isEmpty() || named.contains(entry.id())) && applies.test(entry))
                .toList();
        if (entries.isEmpty() && lacking != null) {
            throw new IllegalArgumentException(
                    (names.isEmpty() ? "no entry " : "none of those entries ") + lacking
                            + ", so nothing was changed: to mend a wrong scale, roll back the change that gave it, or teach again");
        }
        return entries;
    }

    private static Change change(String verb, List<Shape> entries, UnaryOperator<Shape> resized) {
        return new Change(
                verb + " " + entries.size() + (entries.size() == 1 ? " entry" : " entries"),
                entries.stream().map(resized).map(GalleryEvent.Teach::new).toList(),
                List.of());
    }

    private static List<String> ids(List<Shape> entries) {
        return entries.stream().map(Shape::id).toList();
    }

    /** An entry that the line leaves out has none. */
    private static Unit unit(Shape entry) {
        try {
            return Unit.of(entry, Silhouette.of(entry));
        } catch (UnusableShapeException e) {
            return Unit.NONE;
        }
    }
}
