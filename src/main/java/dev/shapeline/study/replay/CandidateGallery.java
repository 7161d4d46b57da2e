package dev.shapeline.study.replay;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A gallery to replay with: a published one or files, with changes that are not published.
 *
 * @param revision null for the newest
 * @param instead entries that stand in for the published entries and model
 */
public record CandidateGallery(
        @Nullable Long revision,
        @Nullable List<Shape> instead,
        List<String> removed,
        List<Shape> added,
        @Nullable Model model) {

    /** The cameras and recipes are always those of the log. */
    public GalleryState state(Supplier<GalleryHistory> log) {
        GalleryState published =
                revision == null ? log.get().latest() : log.get().at(revision);
        GalleryState base = instead == null
                ? published
                : new GalleryState(Pipeline.UNPUBLISHED, instead, null, published.cameras(), published.recipes());
        if (added.isEmpty() && removed.isEmpty() && model == null) {
            return base;
        }
        Map<String, Shape> entries = new LinkedHashMap<>();
        base.entries().forEach(entry -> entries.put(entry.id(), entry));
        entries.keySet().removeAll(base.idsNamed(removed));
        added.forEach(entry -> entries.put(entry.id(), entry));
        return new GalleryState(
                Pipeline.UNPUBLISHED,
                List.copyOf(entries.values()),
                model == null ? base.model() : ByteBuffer.wrap(ModelFormat.toBytes(model)),
                base.cameras(),
                base.recipes());
    }
}
