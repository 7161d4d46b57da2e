package dev.shapeline.input.json;

import boofcv.struct.image.GrayF32;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.photo.BitMask;
import dev.shapeline.input.photo.Pixels;
import dev.shapeline.input.photo.Tracer;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Reads LabelMe's polygons, rectangles, circles and masks. Only a mask has holes of its own, so a region inside another is one when it
 * is labelled as a hole, or is in the same group.
 */
final class LabelMeReader {
    /** Decoding a mask takes up to half of this. It may have come to a running service, in a file of a few kilobytes. */
    private static final int HEAP_BYTES_A_PIXEL = 32;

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

    static List<Shape> read(InputFile source, JsonNode root, ReadOptions options) throws IOException {
        List<Region> regions = new ArrayList<>();
        int number = 0;
        for (JsonNode shape : root.path("shapes")) {
            String place = "shape " + ++number;
            String type = shape.path("shape_type").asText("polygon");
            Ring points = JsonReader.ring(source, place, shape.path("points"));
            Ring ring = outline(type, points);
            List<Part> pieces = type.equals("mask")
                    ? mask(source, place, shape.path("mask"), points, options)
                    : ring == null ? List.of() : List.of(new Part(ring, List.of()));
            // A part in several pieces is partly hidden, and no example to teach from.
            if (pieces.isEmpty() || (pieces.size() > 1 && options.teaching())) {
                String why = !type.equals("mask")
                        ? "a " + type + " is not an outline"
                        : "its mask has " + pieces.size() + " regions";
                options.warnings().accept(source.name() + ": skipped " + place + ", as " + why);
                continue;
            }
            String label = JsonReader.label(source, shape.path("label"));
            String group = shape.path("group_id").asText("");
            pieces.forEach(
                    piece -> regions.add(new Region(label, group, piece.outline(), new ArrayList<>(piece.holes()))));
        }
        if (regions.isEmpty()) {
            throw source.foreign("the file has no polygon, rectangle, circle or mask");
        }
        List<Region> parts = new ArrayList<>();
        for (Region region : regions) {
            regions.stream()
                    .filter(region::mayBeHoleOf)
                    .min(Comparator.comparingDouble(Region::area))
                    .ifPresentOrElse(outer -> outer.holes().add(region.ring()), () -> parts.add(region));
        }
        ImageSize frame = ImageBounds.checked(
                source.name(),
                JsonReader.frame(root.path("imageWidth"), root.path("imageHeight"), options),
                parts.stream().map(Region::ring).toList(),
                options);
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new Part(parts.get(i).ring(), parts.get(i).holes())
                        .shape(source.id(i, parts.size()), parts.get(i).label())
                        .withFrame(frame))
                .toList();
    }

    /** A PNG of the box between the points. It gets a margin, as the tracer takes the edge for that of the image. */
    private static List<Part> mask(InputFile source, String place, JsonNode png, Ring corners, ReadOptions options)
            throws IOException {
        if (!png.isTextual() || corners.size() != 2) {
            throw source.error(place + ": a mask needs two points, and a PNG in base64");
        }
        byte[] file;
        try {
            file = Base64.getMimeDecoder().decode(png.asText());
        } catch (IllegalArgumentException e) {
            throw source.error(place + ": the mask is not in base64");
        }
        ImageSize size = Pixels.size(source, file);
        if (size.width() * size.height() * HEAP_BYTES_A_PIXEL
                > Runtime.getRuntime().maxMemory()) {
            throw source.tooLarge(
                    place + ": the mask is too large for the memory: give Java more, as with JAVA_OPTS=-Xmx4g");
        }
        GrayF32 image = Pixels.gray(source, file);
        BitMask mask = new BitMask(image.width + 2, image.height + 2);
        image.forEachPixel((x, y, value) -> {
            if (value > 0) {
                mask.set(x + 1, y + 1);
            }
        });
        Envelope box = Jts.box(corners);
        UnaryOperator<Ring> placed = ring -> {
            double[] xy = ring.toArray();
            Arrays.setAll(xy, i -> xy[i] - 1 + Math.floor(i % 2 == 0 ? box.getMinX() : box.getMinY()));
            return Ring.of(xy);
        };
        return Tracer.parts(source, mask, options).stream()
                .map(part -> new Part(
                        placed.apply(part.outline()),
                        part.holes().stream().map(placed).toList()))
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
