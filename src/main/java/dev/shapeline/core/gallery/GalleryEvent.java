package dev.shapeline.core.gallery;

import dev.shapeline.core.shape.Shape;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An event of the gallery log.
 *
 * @param batch null for a step that takes effect alone
 */
public record GalleryEvent(
        Step step, @Nullable Batch batch, @Nullable String note) {

    /** Steps that take effect together, and only on the base revision if there is one. */
    public static List<GalleryEvent> batch(String id, List<? extends Step> steps, @Nullable Long base, String note) {
        return IntStream.range(0, steps.size())
                .mapToObj(i -> new GalleryEvent(
                        steps.get(i), new Batch(id, i, steps.size(), base), i == steps.size() - 1 ? note : null))
                .toList();
    }

    /** One edit of the gallery. */
    public sealed interface Step {}

    /** Adds an entry, or replaces the one with its id. */
    public record Teach(Shape entry) implements Step {}

    /** Drops an entry, if it is there. */
    public record Remove(String entryId) implements Step {}

    /** Installs the bytes of a model file, or with null removes the model. */
    public record SetModel(@Nullable ByteBuffer model) implements Step {}

    /** Installs a calibration under a name, as the text of a camera file, or with null removes it. */
    public record SetCamera(String name, @Nullable String json) implements Step {}

    /** Installs a recipe under a name, or with null removes it. */
    public record SetRecipe(String name, @Nullable Recipe recipe) implements Step {}

    /** Changes a camera, or with a null camera the line, over to a recipe. A null name ends the use of one there. */
    public record UseRecipe(@Nullable String name, @Nullable String camera) implements Step {}

    /** Installs a station under a name, or with null removes it. */
    public record SetStation(String name, @Nullable Station station) implements Step {}

    /** Empties the gallery and forgets unfinished batches, so that nothing earlier in the log matters any more. */
    public record Clear() implements Step {}

    /**
     * Stands for a record that may be a change, and that cannot be read in full.
     *
     * @param lost whether that is because the log no longer has it
     */
    public record Unreadable(String reason, boolean lost) implements Step {
        public Unreadable(String reason) {
            this(reason, false);
        }
    }

    /**
     * A step's place among steps that take effect together.
     *
     * @param baseRevision the only revision on which the batch may take effect, if there is such a limit
     */
    public record Batch(
            String id, int index, int size, @Nullable Long baseRevision) {}
}
