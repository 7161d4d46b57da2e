package dev.shapeline.core.geometry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shape record as its sender gave it, whether query or gallery entry. Nothing here is checked: see {@link
 * Silhouette#of}.
 *
 * @param grid what the shape was traced on, or null when its sender does not say
 */
public record Shape(
        String id,
        @Nullable String label,
        Ring outline,
        List<Ring> holes,
        @Nullable Double mmPerUnit,
        @Nullable Frame frame,
        @Nullable PixelGrid grid,
        Teaching teaching) {

    public Shape {
        holes = List.copyOf(holes);
    }

    public static Shape of(String id, @Nullable String label, Ring outline, Ring... holes) {
        return new Shape(id, label, outline, List.of(holes), null, null, null, Teaching.NONE);
    }

    /** The label, or the id of a shape that has none. */
    public String labelOrId() {
        return label == null ? id : label;
    }

    public Shape withId(String value) {
        return new Shape(value, label, outline, holes, mmPerUnit, frame, grid, teaching);
    }

    public Shape withLabel(@Nullable String value) {
        return new Shape(id, value, outline, holes, mmPerUnit, frame, grid, teaching);
    }

    public Shape withRings(Ring newOutline, List<Ring> newHoles) {
        return new Shape(id, label, newOutline, newHoles, mmPerUnit, frame, grid, teaching);
    }

    public Shape withMmPerUnit(@Nullable Double value) {
        return new Shape(id, label, outline, holes, value, frame, grid, teaching);
    }

    public Shape withFrame(@Nullable Frame value) {
        return new Shape(id, label, outline, holes, mmPerUnit, value, grid, teaching);
    }

    public Shape withGrid(@Nullable PixelGrid value) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, value, teaching);
    }

    public Shape withTeaching(Teaching value) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, grid, value);
    }

    /** Moves the outline, the holes and the pixel grid; every other field stays as it is. */
    public Shape moved(Similarity move) {
        return withRings(
                        outline.moved(move),
                        holes.stream().map(hole -> hole.moved(move)).toList())
                .withGrid(grid == null ? null : grid.scaled(move.scale()));
    }
}
