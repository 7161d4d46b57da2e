package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An event of the contour topic.
 *
 * @param defect why there is no shape: what the sender says, or a fault of the rings such as a point with three coordinates
 */
public record Contour(
        Shape shape, long minGalleryRevision, @Nullable String defect) {
    public static Contour of(Shape shape, long minGalleryRevision) {
        return new Contour(shape, minGalleryRevision, null);
    }

    /** A photo's parts, which share its capture and say how many they are. An empty photo has one contour too. */
    public static List<Contour> ofPhoto(List<Shape> parts, Capture capture) {
        if (parts.size() == 1 && parts.get(0).outline().size() == 0) {
            return List.of(
                    new Contour(parts.get(0).withCapture(capture.asPart(0, 0)), 0, "no part was found in the image"));
        }
        return IntStream.range(0, parts.size())
                .mapToObj(i -> of(
                        parts.get(i)
                                .withCapture(parts.get(i).capture().or(capture).asPart(i + 1, parts.size())),
                        0))
                .toList();
    }

    /** Stands for input that cannot be read, so that it is recorded and its part gets an answer. */
    public static Contour unreadable(String id, Capture capture, String reason) {
        return new Contour(Shape.of(id, null, Ring.of()).withCapture(capture), 0, reason);
    }

    public Contour needing(long revision) {
        return new Contour(shape, revision, defect);
    }
}
