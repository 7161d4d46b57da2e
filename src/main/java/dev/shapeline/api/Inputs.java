package dev.shapeline.api;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.ReadOptions;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the API's callers reach the readers that the commands use. */
final class Inputs {
    private Inputs() {}

    /** For shapes that are to be decided, with photos traced as the gallery's were. */
    static ShapeInput queries(GalleryState gallery, @Nullable String calibration, Consumer<String> warnings) {
        return of(gallery, calibration, false, warnings).traced(() -> Tracing.of(gallery.entries(), calibration));
    }

    static ShapeInput of(
            GalleryState gallery, @Nullable String calibration, boolean teaching, Consumer<String> warnings) {
        CameraInput camera = calibration == null ? null : camera(gallery, calibration);
        PhotoSettings photo = camera == null
                ? PhotoSettings.AUTOMATIC
                : camera.camera().calibration().photo();
        return new ShapeInput(new ReadOptions(null, List.of(), photo, null, teaching, warnings), null, camera);
    }

    private static CameraInput camera(GalleryState gallery, String name) {
        String json = gallery.cameras().get(name);
        if (json == null) {
            throw new IllegalArgumentException("there is no calibration " + name + ": add it with Change.calibration");
        }
        return new CameraInput(name, Camera.parse(json), false);
    }

    static double positive(String name, double value) {
        if (value > 0 && Double.isFinite(value)) {
            return value;
        }
        throw new IllegalArgumentException(name + " must be a number above 0, not " + value);
    }

    /** Does something with the caller's input, whose faults become {@link IllegalArgumentException}. */
    static <T> T checked(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException | UnusableShapeException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
