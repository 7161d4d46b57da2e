package dev.shapeline.core.match;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.shape.Shape;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A gallery's entries, by the camera whose contours are held against them. Each view has an index of its own, so that a label's
 * top and its side are never taken for samples of one thing.
 *
 * @param common the entries without a view
 * @param own for each view its entries, and the common ones
 */
record Views(Held common, Map<String, Held> own) {
    Held of(Shape shape) {
        return shape.seenBy().map(own::get).filter(Objects::nonNull).findFirst().orElse(common);
    }

    /** Those of another gallery, with the work reused that has been done for these. */
    Views reindex(Gallery gallery) {
        Map<String, Held> next = gallery.entries().parallelStream()
                .map(Views::viewOf)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.toUnmodifiableMap(
                        view -> view, view -> reindex(own.getOrDefault(view, common), gallery, view)));
        return new Views(reindex(common, gallery, null), next);
    }

    private static Held reindex(Held before, Gallery gallery, @Nullable String view) {
        Gallery held = new Gallery(
                gallery.entries().parallelStream()
                        .filter(entry -> viewOf(entry) == null || Objects.equals(viewOf(entry), view))
                        .toList(),
                gallery.model());
        // A changeover to another recipe should not wait for an index.
        return held.equals(before.gallery)
                ? before
                : new Held(before.index.whole().reindex(held), held);
    }

    private static @Nullable String viewOf(Specimen entry) {
        return entry.shape().teaching().view();
    }
}
