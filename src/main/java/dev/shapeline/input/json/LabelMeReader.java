package dev.shapeline.input.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.core.geometry.Frame;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.source.ReadOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads LabelMe's polygons, rectangles and circles. It has no holes of its own, so a region inside another is one when it
 * is labelled as a hole, or is in the same group.
 */
final class LabelMeReader {
    private static final Set<String> HOLE_LABELS = Set.of("hole", "_background_");

    private record Region(@Nullable String label, String group, Ring ring, List<Ring> holes) {
        double area() {
            return Math.abs(ring.signedArea());
        }

        boolean mayBeHoleOf(Region outer) {
            boolean named = label != null && HOLE_LABELS.contains(label.toLowerCase(Locale.ROOT));
            return (named || (!group.isEmpty() && group.equals(outer.group)))
                    && area() > 0
                    && outer.area() > area()
                    && outer.ring.contains(ring.x(0), ring.y(0));
        }
    }

    private LabelMeReader() {}

    static List<Shape> read(InputFile source, JsonNode root, ReadOptions options) {
        List<Region> regions = new ArrayList<>();
        int number = 0;
        for (JsonNode shape : root.path("shapes")) {
            String place = "shape " + ++number;
            String type = shape.path("shape_type").asText("polygon");
            Ring ring = outline(type, JsonReader.ring(source, place, shape.path("points")));
            if (ring == null) {
                options.warnings()
                        .accept(source.name() + ": skipped " + place + ", as a " + type + " is not an outline");
            } else {
                String group = shape.path("group_id").asText("");
                regions.add(new Region(JsonReader.label(source, shape.path("label")), group, ring, new ArrayList<>()));
            }
        }
        if (regions.isEmpty()) {
            throw source.foreign("the file has no polygon, rectangle or circle");
        }
        List<Region> parts = new ArrayList<>();
        for (Region region : regions) {
            regions.stream()
                    .filter(region::mayBeHoleOf)
                    .min(Comparator.comparingDouble(Region::area))
                    .ifPresentOrElse(outer -> outer.holes().add(region.ring()), () -> parts.add(region));
        }
        Frame frame = JsonReader.frame(root.path("imageWidth"), root.path("imageHeight"));
        return IntStream.range(0, parts.size())
                .mapToObj(
                        i -> new Nesting.Part(parts.get(i).ring(), parts.get(i).holes())
                                .shape(source.id(i, parts.size()), parts.get(i).label())
                                .withFrame(frame))
                .toList();
    }

    private static @Nullable Ring outline(String type, Ring points) {
        if (points.size() == 2 && type.equals("rectangle")) {
            return Ring.of(
                    points.x(0),
                    points.y(0),
                    points.x(1),
                    points.y(0),
                    points.x(1),
                    points.y(1),
                    points.x(0),
                    points.y(1));
        }
        if (points.size() == 2 && type.equals("circle")) {
            double radius = points.point(0).distance(points.point(1));
            PointBuffer circle = new PointBuffer();
            circle.add(points.x(0) + radius, points.y(0));
            Curves.arc(circle, points.x(0), points.y(0), radius, 0, 2 * Math.PI);
            return circle.take();
        }
        return type.equals("polygon") || type.endsWith("rectangle") ? points : null;
    }
}
