package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.EdgeTraces;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.support.PlainJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .json} file by what it holds: COCO, LabelMe, GeoJSON, OpenCV contours, or shape records. */
public final class JsonReader {

    private JsonReader() {}

    public static List<Shape> read(InputFile source, byte[] file, ReadOptions options) throws IOException {
        JsonNode root = parse(source, file);
        Capture shared = root.has("points") ? Capture.NONE : capture(source, root);
        return shapes(source, root, options).stream()
                .map(shape -> shared.equals(Capture.NONE)
                        ? shape
                        : shape.withCapture(shape.capture().or(shared)))
                .toList();
    }

    /** The trigger and time that an object states for the shapes in it, itself or in its attributes. */
    private static Capture capture(InputFile source, JsonNode object) {
        Map<String, String> stated = new LinkedHashMap<>();
        Stream.of(object, object.path("attributes"))
                .flatMap(node -> node.properties().stream())
                .filter(field ->
                        Capture.isNamedBy(field.getKey()) && !field.getValue().isNull())
                .forEach(field -> stated.put(field.getKey(), field.getValue().asText()));
        return source.capture(stated);
    }

    private static List<Shape> shapes(InputFile source, JsonNode root, ReadOptions options) throws IOException {
        if (CocoReader.recognises(root)) {
            return CocoReader.read(source, root, options);
        }
        if (GeoJsonReader.recognises(root)) {
            return GeoJsonReader.read(source, root, options);
        }
        if (root.has("shapes") && !root.path("shapes").path(0).has("id")) {
            return LabelMeReader.read(source, root, options);
        }
        JsonNode list = root.has("shapes") ? root.path("shapes") : root;
        if (root.has("points") || list.path(0).has("points")) {
            return records(
                    source,
                    list.isArray() ? list : PlainJson.MAPPER.createArrayNode().add(root));
        }
        JsonNode contours = root.isArray() ? root : root.has("contour") ? root.path("contour") : root.path("contours");
        if (!contours.isArray() || !(contours.isEmpty() || contours.path(0).isArray() || isPoint(contours.path(0)))) {
            throw source.foreign("the JSON is neither shape records, OpenCV contours, COCO, LabelMe nor GeoJSON");
        }
        return Nesting.shapes(
                source, new Nesting(EdgeTraces.single(source, contours(source, contours), options.warnings())).parts());
    }

    /** The names of the image files that a COCO or LabelMe file annotates; none for other JSON. */
    public static Set<String> annotatedImages(InputFile source, byte[] file) throws IOException {
        JsonNode root = parse(source, file);
        List<String> paths = new ArrayList<>();
        if (root.has("annotations")) {
            root.path("images")
                    .forEach(image -> paths.add(image.path("file_name").asText()));
        } else if (root.has("shapes")) {
            paths.add(root.path("imagePath").asText());
        }
        return paths.stream()
                .map(path -> InputFile.composed(path.replaceFirst(".*[/\\\\]", "")))
                .collect(Collectors.toSet());
    }

    /** A list of points, each [x, y], OpenCV's [[x, y]], or {"x": x, "y": y}. */
    static Ring ring(InputFile source, String place, JsonNode list) {
        if (!list.isArray()) {
            throw source.error(place + " is not a list of points");
        }
        PointBuffer points = new PointBuffer(list.size());
        for (JsonNode item : list) {
            if (!isPoint(item)) {
                throw source.error(place + ", point " + (points.size() + 1) + ": expected [x, y], not "
                        + InputFile.quote(item.toString()));
            }
            JsonNode point = item.size() == 1 ? item.path(0) : item;
            points.add(
                    (point.isObject() ? point.path("x") : point.path(0)).doubleValue(),
                    (point.isObject() ? point.path("y") : point.path(1)).doubleValue());
        }
        return points.take();
    }

    /** Unless both are given, the size from the flag, or null. */
    static @Nullable ImageSize frame(JsonNode width, JsonNode height, ReadOptions options) {
        return width.asDouble() > 0 && height.asDouble() > 0
                ? new ImageSize(width.asDouble(), height.asDouble())
                : options.imageSize();
    }

    /** Null when it is absent or blank. */
    static @Nullable String label(InputFile source, JsonNode name) {
        String label = InputFile.label(name.asText(""));
        return label.isEmpty() ? null : InputFile.checkedName(source.name(), label);
    }

    /** Several values in a row, as in JSONL, make one list. */
    private static JsonNode parse(InputFile source, byte[] file) throws IOException {
        try (JsonParser json = Json.FACTORY.createParser(Lines.decode(new ByteArrayInputStream(file)))) {
            List<JsonNode> values = new ArrayList<>();
            while (json.nextToken() != null) {
                values.add(PlainJson.MAPPER.readTree(json));
            }
            if (values.isEmpty()) {
                throw source.foreign("the file is empty");
            }
            return values.size() == 1
                    ? values.get(0)
                    : PlainJson.MAPPER.createArrayNode().addAll(values);
        } catch (JsonProcessingException e) {
            throw e.getLocation() == null
                    ? source.error(Json.cause(e))
                    : source.error(e.getLocation().getLineNr(), Json.cause(e));
        }
    }

    private static List<Shape> records(InputFile source, JsonNode list) throws IOException {
        List<Shape> shapes = new ArrayList<>();
        for (JsonNode item : list) {
            String place = source.name() + ", record " + (shapes.size() + 1);
            try (JsonParser json = item.traverse()) {
                json.nextToken();
                shapes.add(new RecordParser(json, place).record(source.id(shapes.size(), list.size())));
            } catch (JsonProcessingException e) {
                throw new InputException(place + ": " + Json.cause(e));
            }
        }
        return shapes;
    }

    /** One contour, or a list of them. Their nesting is found from their geometry, so no hierarchy is needed. */
    private static List<Ring> contours(InputFile source, JsonNode list) {
        // A speck of one pixel, [[x, y]], looks like a point: the list is one contour unless an item is clearly more.
        if (list.valueStream().noneMatch(item -> !isPoint(item) && isPoint(item.path(0)))) {
            return List.of(ring(source, "the contour", list));
        }
        List<Ring> rings = new ArrayList<>();
        list.forEach(contour -> rings.add(ring(source, "contour " + (rings.size() + 1), contour)));
        return rings;
    }

    private static boolean isPoint(JsonNode item) {
        JsonNode point = item.size() == 1 ? item.path(0) : item;
        return point.isObject()
                ? point.path("x").isNumber() && point.path("y").isNumber()
                : point.size() == 2 && point.path(0).isNumber() && point.path(1).isNumber();
    }
}
