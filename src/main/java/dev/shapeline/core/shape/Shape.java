package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.text.Normalizer;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A shape record as its sender gave it, whether query or gallery entry. Nothing here is checked: see {@link
 * Silhouette#of}.
 *
 * @param label in Unicode's composed form, however it was written
 * @param grid what the shape was traced on, or null when its sender does not say
 * @param camera the name of the calibration that must correct it
 * @param capture of a query
 */
public record Shape(
        String id,
        @Nullable String label,
        Ring outline,
        List<Ring> holes,
        @Nullable Double mmPerUnit,
        @Nullable ImageSize frame,
        @Nullable PixelGrid grid,
        @Nullable String camera,
        Capture capture,
        Teaching teaching) {

    private static final Pattern OUTER_SPACE =
            Pattern.compile("^[\\p{Cc}\\p{Z}]++|(?<![\\p{Cc}\\p{Z}])[\\p{Cc}\\p{Z}]++$");

    public Shape {
        label = label == null ? null : composed(label);
        holes = List.copyOf(holes);
    }

    public static Shape of(String id, @Nullable String label, Ring outline, Ring... holes) {
        return new Shape(id, label, outline, List.of(holes), null, null, null, null, Capture.NONE, Teaching.NONE);
    }

    /** A label as it is compared: macOS writes "ü" in a folder's name as two characters. */
    public static String composed(String label) {
        return Normalizer.normalize(label, Normalizer.Form.NFC);
    }

    /** Without outer spaces or padding. New labels are trimmed where they are read, and stored ones stay as they are. */
    public static String trimmed(String label) {
        // A lesson asks this of every label in the gallery.
        boolean bare = !label.isEmpty()
                && Character.isLetterOrDigit(label.charAt(0))
                && Character.isLetterOrDigit(label.charAt(label.length() - 1));
        return bare ? label : OUTER_SPACE.matcher(label).replaceAll("");
    }

    /** The label, or the id of a shape that has none. */
    public String labelOrId() {
        return label == null ? composed(id) : label;
    }

    /** What its fellow samples share with it: the label, and the view if it has one. */
    public String labelInView() {
        return teaching.view() == null ? labelOrId() : labelOrId() + " (view " + teaching.view() + ")";
    }

    /** The names under which a camera may have seen it, the most telling first: an entry's view, its calibration, its attribute. */
    public Stream<String> seenBy() {
        return Stream.of(teaching.view(), camera, capture.camera())
                .filter(Objects::nonNull)
                .map(Shape::composed);
    }

    public Shape withId(String value) {
        return new Shape(value, label, outline, holes, mmPerUnit, frame, grid, camera, capture, teaching);
    }

    public Shape withLabel(@Nullable String value) {
        return new Shape(id, value, outline, holes, mmPerUnit, frame, grid, camera, capture, teaching);
    }

    public Shape withMmPerUnit(@Nullable Double value) {
        return new Shape(id, label, outline, holes, value, frame, grid, camera, capture, teaching);
    }

    public Shape withFrame(@Nullable ImageSize value) {
        return new Shape(id, label, outline, holes, mmPerUnit, value, grid, camera, capture, teaching);
    }

    public Shape withGrid(@Nullable PixelGrid value) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, value, camera, capture, teaching);
    }

    public Shape withCamera(@Nullable String value) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, grid, value, capture, teaching);
    }

    /** A query that a camera has seen but need not correct, unless it names its own. Null changes nothing. */
    public Shape seenBy(@Nullable String name) {
        return camera == null && capture.camera() == null ? withCapture(capture.withCamera(name)) : this;
    }

    public Shape withCapture(Capture value) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, grid, camera, value, teaching);
    }

    public Shape withTeaching(Teaching value) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, grid, camera, capture, value);
    }

    public Shape withRings(Ring newOutline, List<Ring> newHoles) {
        return new Shape(id, label, newOutline, newHoles, mmPerUnit, frame, grid, camera, capture, teaching);
    }

    /** Moves the rings, the pixel grid and every taught place. Scale, frame and limits stay as they are. */
    public Shape moved(Similarity move) {
        return withRings(
                        outline.moved(move),
                        holes.stream().map(hole -> hole.moved(move)).toList())
                .withTeaching(teaching.mapped(move::apply))
                .withGrid(grid == null ? null : grid.scaled(move.scale()));
    }

    /** Maps the rings and every taught place. The caller must carry the pixel grid, which only it can scale. */
    public Shape mapped(UnaryOperator<Point> map) {
        return withRings(
                        outline.mapped(map),
                        holes.stream().map(hole -> hole.mapped(map)).toList())
                .withTeaching(teaching.mapped(map));
    }
}
