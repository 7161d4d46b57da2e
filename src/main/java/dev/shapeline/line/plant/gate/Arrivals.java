package dev.shapeline.line.plant.gate;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Decision;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes contours of what a camera has sent. Each has the time at which it was seen, since a wait for Kafka must count
 * against the deadline too.
 */
public final class Arrivals {
    private Arrivals() {}

    public static Contour record(Shape shape, Instant seen) {
        return contour(shape, shape.attributes(), seen, null);
    }

    /** A photo's parts, which share its attributes and say how many they are. An empty photo has one contour too. */
    public static List<Contour> photo(List<Shape> parts, Map<String, String> shared, Instant seen) {
        boolean empty = parts.size() == 1 && parts.get(0).outline().size() == 0;
        List<Contour> contours = new ArrayList<>();
        for (Shape part : parts) {
            Map<String, String> attributes = new TreeMap<>(shared);
            attributes.put(Decision.PART, String.valueOf(empty ? 0 : contours.size() + 1));
            attributes.put(Decision.PARTS, String.valueOf(empty ? 0 : parts.size()));
            contours.add(contour(part, attributes, seen, empty ? "no part was found in the image" : null));
        }
        return contours;
    }

    /** Stands for input that cannot be read, so that it is recorded and its part gets an answer. */
    public static Contour unreadable(String id, Map<String, String> attributes, String reason, Instant seen) {
        return contour(Shape.of(id, null, Ring.of()), attributes, seen, reason);
    }

    private static Contour contour(Shape shape, Map<String, String> attributes, Instant seen, @Nullable String defect) {
        return new Contour(shape.withAttributes(Map.of()), seen, attributes, 0, defect);
    }
}
