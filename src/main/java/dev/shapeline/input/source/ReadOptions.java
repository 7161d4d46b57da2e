package dev.shapeline.input.source;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the files themselves cannot say.
 *
 * @param background a photo of the empty scene
 * @param layers the layers of a drawing to read; when empty, all that are visible
 * @param photo how images are traced
 * @param imageSize the size of the images that annotations refer to, where they do not say
 * @param teaching whether the shapes are for a gallery, whose photos need not come from the camera of the background
 * @param warnings takes one line at a time, from any thread
 */
public record ReadOptions(
        @Nullable Path background,
        List<String> layers,
        PhotoSettings photo,
        @Nullable ImageSize imageSize,
        boolean teaching,
        Consumer<String> warnings) {
    public static final ReadOptions DEFAULT =
            new ReadOptions(null, List.of(), PhotoSettings.AUTOMATIC, null, false, warning -> {});
}
