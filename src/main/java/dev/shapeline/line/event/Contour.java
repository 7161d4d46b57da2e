package dev.shapeline.line.event;

import dev.shapeline.core.shape.Shape;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event of the contour topic.
 *
 * @param defect why there is no shape: what the sender says, or a fault of the rings such as a point with three coordinates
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

    public Contour needing(long revision) {
        return new Contour(shape, capturedAt, attributes, revision, defect);
    }

    /** The shape with its attributes, as a record in a file has them. */
    public Shape sent() {
        return shape.withAttributes(attributes);
    }
}
