package dev.shapeline.input.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.source.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Reads the polygons and closed line strings of GeoJSON, as plane coordinates with y as it is written. */
final class GeoJsonReader {
    private static final Pattern TYPES =
            Pattern.compile("Feature(Collection)?|GeometryCollection|(Multi)?(Polygon|LineString|Point)");

    /** Where a feature's label is looked for, in this order. The third is QuPath's. */
    private static final List<String> LABELS = List.of("/label", "/class", "/classification/name", "/name");

    /** A shape under this many degrees across, and more than ten of its sizes from the equator, is probably on a map. */
    private static final double MAP_SIZED = 1;

    private final InputFile source;
    private final List<Shape> shapes = new ArrayList<>();
    private int skipped;

    private GeoJsonReader(InputFile source) {
        this.source = source;
    }

    static boolean recognises(JsonNode root) {
        JsonNode first = root.isArray() ? root.path(0) : root;
        return TYPES.matcher(first.path("type").asText()).matches() && !first.has("points") && !first.has("shapes");
    }

    static List<Shape> read(InputFile source, JsonNode root, ReadOptions options) {
        GeoJsonReader reader = new GeoJsonReader(source);
        reader.collect(root, null);
        List<Shape> shapes = reader.shapes;
        if (shapes.isEmpty()) {
            throw source.foreign("the GeoJSON has no polygon or closed line");
        }
        if (reader.skipped > 0) {
            options.warnings()
                    .accept(source.name() + ": skipped " + reader.skipped
                            + " point(s), open line(s) or empty feature(s)");
        }
        if (shapes.stream().map(shape -> Jts.box(shape.outline())).allMatch(GeoJsonReader::isOnAMap)) {
            options.warnings()
                    .accept(
                            source.name()
                                    + ": the coordinates look like longitude and latitude, whose degrees differ in length: project them first");
        }
        return IntStream.range(0, shapes.size())
                .mapToObj(i -> shapes.get(i).withId(source.id(i, shapes.size())))
                .toList();
    }

    private void collect(JsonNode node, @Nullable String label) {
        JsonNode coordinates = node.path("coordinates");
        String type = node.isArray() ? "list" : node.path("type").asText("");
        switch (type) {
            case "list" -> node.forEach(item -> collect(item, label));
            case "FeatureCollection" -> collect(node.path("features"), label);
            case "GeometryCollection" -> collect(node.path("geometries"), label);
            case "Feature" -> collect(node.path("geometry"), label(node.path("properties")));
            case "Polygon" -> polygon(coordinates, label);
            case "MultiPolygon" -> list(coordinates).forEach(polygon -> polygon(polygon, label));
            case "LineString" -> lines(List.of(ring(coordinates)), label);
            case "MultiLineString" ->
                lines(list(coordinates).valueStream().map(this::ring).toList(), label);
            case "Point", "MultiPoint", "" -> skipped++;
            default -> throw source.error(InputFile.quote(type) + " is not a type of GeoJSON");
        }
    }

    private @Nullable String label(JsonNode properties) {
        return LABELS.stream()
                .map(path -> JsonReader.label(source, properties.at(path)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void polygon(JsonNode coordinates, @Nullable String label) {
        List<Ring> rings = list(coordinates)
                .valueStream()
                .map(this::ring)
                .map(ring -> isClosed(ring) ? opened(ring) : ring)
                .toList();
        if (rings.isEmpty()) {
            skipped++;
        } else {
            shapes.add(new Nesting.Part(rings.get(0), rings.subList(1, rings.size())).shape("", label));
        }
    }

    private void lines(List<Ring> lines, @Nullable String label) {
        List<Ring> closed = lines.stream()
                .filter(GeoJsonReader::isClosed)
                .map(GeoJsonReader::opened)
                .toList();
        skipped += lines.size() - closed.size();
        new Nesting(closed).parts().forEach(part -> shapes.add(part.shape("", label)));
    }

    /** A position may have a height, which is dropped. */
    private Ring ring(JsonNode positions) {
        PointBuffer points = new PointBuffer();
        for (JsonNode position : list(positions)) {
            if (!position.path(0).isNumber() || !position.path(1).isNumber()) {
                throw source.error("shape " + (shapes.size() + 1) + ": expected [x, y], not "
                        + InputFile.quote(position.toString()));
            }
            points.add(position.path(0).doubleValue(), position.path(1).doubleValue());
        }
        return points.take();
    }

    private JsonNode list(JsonNode node) {
        if (!node.isArray()) {
            throw source.error("shape " + (shapes.size() + 1) + ": expected a list of coordinates, not "
                    + InputFile.quote(node.toString()));
        }
        return node;
    }

    private static boolean isClosed(Ring ring) {
        return ring.size() > 3 && ring.point(0).distance(ring.point(ring.size() - 1)) == 0;
    }

    private static Ring opened(Ring ring) {
        return Ring.ofPrefix(ring.toArray(), ring.size() - 1);
    }

    private static boolean isOnAMap(Envelope box) {
        return new Envelope(-180, 180, -90, 90).covers(box)
                && box.maxExtent() < MAP_SIZED
                && Math.abs(box.getMinY()) > 10 * box.maxExtent();
    }
}
