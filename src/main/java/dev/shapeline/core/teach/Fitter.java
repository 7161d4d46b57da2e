package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds shapes against a few others by the {@code parts} profile itself, so that teaching judges as the line will. For one thread. */
final class Fitter {
    private static final Pipeline EMPTY = new Pipeline(MatchSettings.of(Map.of("heaps", "false")));

    private final Map<String, String> cameras;
    private @Nullable GalleryIndexer indexer;

    /** {@code cameras} are the line's, for shapes that name one. */
    Fitter(Map<String, String> cameras) {
        this.cameras = cameras;
    }

    /** Whether a camera has seen it, as its frame, its pixels or its noise show. Anything else is a drawing. */
    static boolean isTrace(Shape shape) {
        return shape.frame() != null
                || shape.camera() != null
                || Silhouette.of(shape).grain(shape) > 0;
    }

    static boolean isScaled(Shape shape) {
        return shape.mmPerUnit() != null || shape.camera() != null;
    }

    /** A pipeline that knows only these. What the last one has derived from them is kept. */
    Pipeline knowing(List<Shape> entries) {
        indexer = indexer == null ? new GalleryIndexer(EMPTY, leftOut -> {}) : indexer;
        return indexer.index(new GalleryState(0, entries, null, cameras, Recipes.NONE, Map.of()));
    }

    /** Those shapes that are mirror images of some samples, whatever their size and their flaws. */
    List<Shape> lyingFlipped(List<Shape> shapes, List<Shape> samples) {
        if (shapes.isEmpty()) {
            return shapes;
        }
        Pipeline oneSided = knowing(samples.stream()
                .map(sample -> sample.withTeaching(sample.teaching()
                        .withRejectFlipped(true)
                        .withFlippedLabel(null)
                        .withAnySize(true)))
                .toList());
        return shapes.stream()
                .filter(shape -> oneSided.decide(shape).cause() == Cause.FLIPPED)
                .toList();
    }
}
