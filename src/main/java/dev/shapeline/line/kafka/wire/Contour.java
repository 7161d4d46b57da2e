package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.geometry.Shape;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event of the contour topic.
 *
 * @param defect why the rings could not be read as a shape, such as a point with three coordinates
 */
public record Contour(
        Shape shape,
        @Nullable Instant capturedAt,
        Map<String, String> attributes,
        long minGalleryRevision,
        @Nullable String defect) {

    public static Contour of(Shape shape, long minGalleryRevision) {
        return new Contour(shape.withAttributes(Map.of()), null, shape.attributes(), minGalleryRevision, null);
    }
}
