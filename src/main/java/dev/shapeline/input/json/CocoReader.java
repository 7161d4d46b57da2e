package dev.shapeline.input.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.photo.BitMask;
import dev.shapeline.input.photo.Pixels;
import dev.shapeline.input.photo.Tracer;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.Nesting.Part;
import dev.shapeline.input.source.ReadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads COCO's annotations or a model's results, whether polygons or run-length masks. Each is a shape, labelled by its category. */
final class CocoReader {
    private final InputFile source;
    private final ReadOptions options;

    private CocoReader(InputFile source, ReadOptions options) {
        this.source = source;
        this.options = options;
    }

    /** Results are a bare list of annotations. */
    static boolean recognises(JsonNode root) {
        JsonNode first = root.path(0);
        return root.has("annotations")
                || ((first.has("segmentation") || first.has("image_id")) && !first.has("points") && !first.has("x"));
    }

    static List<Shape> read(InputFile source, JsonNode root, ReadOptions options) {
        CocoReader reader = new CocoReader(source, options);
        Map<String, JsonNode> images = byId(root.path("images"));
        Map<String, JsonNode> categories = byId(root.path("categories"));
        List<Shape> shapes = new ArrayList<>();
        List<String> imageIds = new ArrayList<>();
        int number = 0;
        int skipped = 0;
        for (JsonNode annotation : root.isArray() ? root : root.path("annotations")) {
            String id =
                    InputFile.checkedName(source.name(), annotation.path("id").asText(Integer.toString(++number)));
            List<Part> parts = annotation.path("iscrowd").asBoolean()
                    ? List.of()
                    : reader.parts("annotation " + id, annotation.path("segmentation"));
            // A part in several pieces is partly hidden, and no example to teach from.
            if (parts.isEmpty() || (parts.size() > 1 && options.teaching())) {
                skipped++;
                continue;
            }

            JsonNode category = categories.get(annotation.path("category_id").asText());
            String label =
                    JsonReader.label(source, category == null ? annotation.path("category_id") : category.path("name"));
            JsonNode size = annotation.path("segmentation").path("size");
            ImageSize frame = size.isArray() ? JsonReader.frame(size.path(1), size.path(0), options) : null;
            for (int i = 0; i < parts.size(); i++) {
                String piece = parts.size() == 1 ? "" : "." + (i + 1);
                shapes.add(parts.get(i)
                        .shape(source.name() + "#" + id + piece, label)
                        .withFrame(frame));
                imageIds.add(annotation.path("image_id").asText());
            }
        }
        if (shapes.isEmpty()) {
            throw source.foreign("no annotation has the segmentation of a single part");
        }
        if (skipped > 0) {
            options.warnings()
                    .accept(source.name() + ": skipped " + skipped
                            + " annotation(s) that are crowds, bare boxes or in pieces");
        }
        return reader.framed(shapes, imageIds, images);
    }

    /** A mask has its own size. A polygon takes that of its image. */
    private List<Shape> framed(List<Shape> shapes, List<String> imageIds, Map<String, JsonNode> images) {
        List<Shape> framed = new ArrayList<>(shapes);
        IntStream.range(0, shapes.size())
                .filter(i -> shapes.get(i).frame() == null)
                .boxed()
                .collect(Collectors.groupingBy(imageIds::get, LinkedHashMap::new, Collectors.toList()))
                .forEach((id, polygons) -> {
                    JsonNode image = images.getOrDefault(id, MissingNode.getInstance());
                    ImageSize frame = ImageBounds.checked(
                            source.name() + ", image " + InputFile.quote(id),
                            JsonReader.frame(image.path("width"), image.path("height"), options),
                            polygons.stream().map(i -> shapes.get(i).outline()).toList(),
                            options);
                    polygons.forEach(i -> framed.set(i, shapes.get(i).withFrame(frame)));
                });
        return framed;
    }

    private static Map<String, JsonNode> byId(JsonNode list) {
        Map<String, JsonNode> items = new HashMap<>();
        list.forEach(item -> items.put(item.path("id").asText(), item));
        return items;
    }

    private List<Part> parts(String place, JsonNode segmentation) {
        if (segmentation.has("counts")) {
            return Tracer.parts(source, mask(place, segmentation), options);
        }
        List<Ring> rings = new ArrayList<>();
        for (JsonNode polygon : segmentation.path(0).isNumber() ? List.of(segmentation) : segmentation) {
            if (!polygon.isArray()
                    || polygon.size() % 2 != 0
                    || !polygon.valueStream().allMatch(JsonNode::isNumber)) {
                throw source.error(place + ": a polygon must be a list of x, y, x, y, ...");
            }
            rings.add(Ring.of(
                    polygon.valueStream().mapToDouble(JsonNode::doubleValue).toArray()));
        }
        return new Nesting(rings).parts();
    }

    /** Runs go down the columns, and start with background. */
    private BitMask mask(String place, JsonNode segmentation) {
        int height = segmentation.path("size").path(0).asInt();
        int width = segmentation.path("size").path(1).asInt();
        Pixels.requireSize(source, width, height);
        JsonNode counts = segmentation.path("counts");
        List<Long> runs = counts.isTextual()
                ? unpack(counts.asText())
                : counts.valueStream().map(JsonNode::asLong).toList();
        int size = width * height;
        if (runs.stream().anyMatch(run -> run < 0 || run > size)
                || runs.stream().mapToLong(run -> run).sum() != size) {
            throw source.error(place + ": the runs of the mask do not add up to its size");
        }
        BitMask mask = new BitMask(width, height);
        int at = 0;
        for (int i = 0; i < runs.size(); i++) {
            int end = at + runs.get(i).intValue();
            for (int pixel = at; pixel < end && i % 2 == 1; pixel++) {
                mask.set(pixel / height, pixel % height);
            }
            at = end;
        }
        return mask;
    }

    /** Five bits and a flag for more in each character; from the fourth run on, the difference to the last but one. */
    private static List<Long> unpack(String text) {
        List<Long> runs = new ArrayList<>();
        long value = 0;
        int shift = 0;
        for (int i = 0; i < text.length(); i++) {
            int bits = text.charAt(i) - '0';
            value |= (long) (bits & 0x1f) << shift;
            shift += 5;
            if ((bits & 0x20) == 0) {
                value |= (bits & 0x10) == 0 ? 0 : -1L << shift;
                runs.add(value + (runs.size() > 2 ? runs.get(runs.size() - 2) : 0));
                value = 0;
                shift = 0;
            }
        }
        return runs;
    }
}
