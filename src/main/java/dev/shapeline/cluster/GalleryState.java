package dev.shapeline.cluster;

import dev.shapeline.geometry.Shape;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * What the gallery log says at one revision, before anything is derived from it. Immutable.
 *
 * @param entries with distinct ids, in no particular order; they have not been checked for being usable
 * @param model the bytes of a model file, not checked either
 */
public record GalleryState(
        long revision, List<Shape> entries, @Nullable ByteBuffer model) {

    /** A copy of the model's bytes. */
    public byte @Nullable [] modelBytes() {
        return model == null ? null : Utils.toArray(model);
    }
}
