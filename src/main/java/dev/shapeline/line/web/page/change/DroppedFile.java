package dev.shapeline.line.web.page.change;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.Upload;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The entries that one uploaded file teaches. They get the ids and labels that {@code gallery add} gives a file of that name. */
public final class DroppedFile {
    public static final int LARGEST_BYTES = 16 << 20;

    /** Each is laid on its label's samples, and decided twice. */
    static final int MOST_SHAPES = 100;

    private DroppedFile() {}

    /** Throws {@link IllegalArgumentException}, or as {@link Upload#file} does, when the file cannot be taught whole. */
    static List<Shape> read(
            String name,
            byte[] content,
            TeachingForm form,
            @Nullable CameraInput camera,
            List<Shape> present,
            Consumer<String> warnings) {
        PhotoSettings photo = camera == null
                ? PhotoSettings.AUTOMATIC
                : camera.camera().calibration().photo();
        ShapeInput input =
                new ShapeInput(new ReadOptions(null, form.layers(), photo, null, true, warnings), null, camera);
        String stem = new InputFile(Path.of(name), false, null).stem();
        String label = requireNonNullElse(form.stated().label(), stem);
        List<Shape> staying = present.stream()
                .filter(entry -> form.stated().role() != Stated.Role.REPLACE
                        || !entry.labelOrId().equals(label))
                .toList();
        List<Shape> shapes = Upload.file(
                name,
                content,
                Upload.tracedToSuit(name, content, input, staying, warnings).options());
        if (shapes.isEmpty() || shapes.size() > MOST_SHAPES) {
            throw new IllegalArgumentException(
                    name + " has " + shapes.size() + " shapes, and the page teaches 1 to " + MOST_SHAPES + " at once");
        }
        Map<String, Shape> entries = new LinkedHashMap<>();
        for (Shape read : shapes) {
            Shape shape = form.stated().applyTo(camera == null ? read : camera.tagged(read));
            shape = shape.withLabel(requireNonNullElse(shape.label(), stem));
            if (entries.put(shape.id(), usable(input, shape)) != null) {
                throw new IllegalArgumentException(name + " has two shapes with the id " + shape.id());
            }
        }
        return List.copyOf(entries.values());
    }

    private static Shape usable(ShapeInput input, Shape shape) {
        try {
            Shape corrected = input.corrected(shape);
            if (corrected.camera() != null) {
                throw new UnusableShapeException("choose its camera, " + corrected.camera());
            }
            Pipeline.teachable(corrected);
            return corrected;
        } catch (UnusableShapeException e) {
            throw new IllegalArgumentException("cannot teach " + shape.id() + ": " + e.getMessage(), e);
        }
    }
}
