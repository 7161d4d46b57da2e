package dev.shapeline.input.source;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Tracing;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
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
 * @param learned how the gallery has photos traced, unless {@code photo} says. It is asked for each photo, from any thread
 * @param live whether a video that comes through a pipe is a camera's, which does not wait
 */
public record ReadOptions(
        @Nullable Path background,
        List<String> layers,
        PhotoSettings photo,
        @Nullable ImageSize imageSize,
        boolean teaching,
        Consumer<String> warnings,
        Supplier<@Nullable Tracing> learned,
        boolean live) {
    public static final ReadOptions DEFAULT =
            new ReadOptions(null, List.of(), PhotoSettings.AUTOMATIC, null, false, warning -> {});

    public ReadOptions(
            @Nullable Path background,
            List<String> layers,
            PhotoSettings photo,
            @Nullable ImageSize imageSize,
            boolean teaching,
            Consumer<String> warnings) {
        this(background, layers, photo, imageSize, teaching, warnings, () -> null, false);
    }

    public ReadOptions withLearned(Supplier<@Nullable Tracing> value) {
        return new ReadOptions(background, layers, photo, imageSize, teaching, warnings, value, live);
    }

    public ReadOptions quiet() {
        return withWarnings(warning -> {});
    }

    public ReadOptions withWarnings(Consumer<String> value) {
        return new ReadOptions(background, layers, photo, imageSize, teaching, value, learned, live);
    }

    public ReadOptions withLive(boolean value) {
        return new ReadOptions(background, layers, photo, imageSize, teaching, warnings, learned, value);
    }

    /** What is learned, in the way that a flag states. */
    public Tracing tracing() {
        Tracing known = photo.statesSignal() ? null : learned.get();
        Tracing tracing = known == null ? Tracing.PLAIN : known;
        return photo.tracing() == null || photo.statesSignal()
                ? tracing
                : tracing.withWay(photo.tracing().way());
    }
}
