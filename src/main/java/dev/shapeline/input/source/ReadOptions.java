package dev.shapeline.input.source;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the files themselves cannot say.
 *
 * @param background a photo of the empty scene
 * @param layers the layers of a drawing to read; when empty, all that are visible
 * @param minArea the pixels below which a region of an image is dust; when null, it follows the largest part
 * @param teaching whether the shapes are for a gallery, whose photos need not come from the camera of the background
 * @param warnings takes one line at a time, from any thread
 */
public record ReadOptions(
        @Nullable Path background,
        List<String> layers,
        @Nullable Double minArea,
        boolean teaching,
        Consumer<String> warnings) {
    public static final ReadOptions DEFAULT = new ReadOptions(null, List.of(), null, false, warning -> {});
}
