package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.shapeline.core.geometry.Frame;
import dev.shapeline.core.geometry.Measure;
import dev.shapeline.core.geometry.PixelGrid;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Teaching;
import dev.shapeline.core.geometry.Zone;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.PointBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses one shape record. Wrong syntax and wrong types are errors. Geometry is taken as it comes, even when empty or
 * not finite, so that the matcher can answer it. Unknown fields are skipped, unless they misspell a known one.
 */
public final class RecordParser {
    private static final Map<String, String> SPELLINGS = Stream.of(
                    "id",
                    "label",
                    "points",
                    "holes",
                    "mmPerUnit",
                    "tolerance",
                    "frame",
                    "pixelGrid",
                    "flipped",
                    "flippedLabel",
                    "pickPoint",
                    "camera",
                    "attributes",
                    "symmetry",
                    "measures",
                    "zones")
            .collect(Collectors.toMap(RecordParser::bare, Function.identity()));

    private final JsonParser json;
    private final String place;
    private final PointBuffer buffer = new PointBuffer(1024);
    private String field = "";

    /** The parser stands on the record's first token. */
    RecordParser(JsonParser json, String place) {
        this.json = json;
        this.place = place;
    }

    /** Parses a line of a JSONL file. */
    public static Shape parse(InputFile source, long number, String line) {
        try (JsonParser json = Json.FACTORY.createParser(line.toCharArray())) {
            json.nextToken();
            Shape shape = new RecordParser(json, source.place(number)).record(source.name() + "#" + number);
            if (json.nextToken() != null) {
                throw source.error(number, "more follows the record: write one JSON object a line");
            }
            return shape;
        } catch (JsonProcessingException e) {
            String column =
                    e.getLocation() == null ? "" : ", column " + e.getLocation().getColumnNr();
            throw new InputException(source.place(number) + column + ": " + Json.cause(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Shape record(String defaultId) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(json, "expected a JSON object with \"points\"");
        }
        String id = null;
        String label = null;
        Ring outline = null;
        List<Ring> holes = List.of();
        Double mmPerUnit = null;

        Frame frame = null;
        PixelGrid grid = null;
        String camera = null;
        Map<String, String> attributes = Map.of();
        Teaching teaching = Teaching.NONE;
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            field = json.currentName();
            if (json.nextToken() == JsonToken.VALUE_NULL && !field.equals("points")) {
                continue;
            }
            switch (field) {
                case "id" -> id = name();
                case "label" -> label = label();
                case "points" -> outline = ring();
                case "holes" -> holes = rings();
                case "mmPerUnit" -> mmPerUnit = number();
                case "tolerance" -> teaching = tolerance(teaching);
                case "frame" -> {
                    Point size = pair("[width, height]");
                    frame = new Frame(size.x(), size.y());
                }
                case "pixelGrid" -> {
                    Point sizes = pair("[step, inset]");
                    grid = new PixelGrid(sizes.x(), sizes.y());
                }
                case "camera" -> camera = label();
                case "attributes" -> attributes = attributes();
                case "flipped" -> teaching = teaching.withRejectFlipped(rejects());
                case "flippedLabel" -> teaching = teaching.withFlippedLabel(label());
                case "pickPoint" -> teaching = teaching.withPickPoint(pair("[x, y]"));
                case "symmetry" -> {
                    require(json.currentToken().isNumeric() && json.getDoubleValue() % 1 == 0, "a whole number");
                    teaching = teaching.withSymmetry(json.getIntValue());
                }
                case "measures" -> teaching = teaching.withMeasures(objects(this::measure));
                case "zones" -> teaching = teaching.withZones(objects(this::zone));
                default -> skipUnknown();
            }
        }
        if (outline == null) {
            throw new JsonParseException(json, "the record has no \"points\"");
        }

        return new Shape(
                id == null ? defaultId : id,
                label,
                outline,
                holes,
                mmPerUnit,
                frame,
                grid,
                camera,
                attributes,
                teaching);
    }

    private Teaching tolerance(Teaching teaching) throws IOException {
        String text = json.getText().strip();
        if (text.matches("\\d{1,9}(\\.\\d+)? ?%")) {
            return teaching.withTolerancePercent(Double.parseDouble(text.replace("%", "")));
        }
        return teaching.withTolerance(number());
    }

    private Map<String, String> attributes() throws IOException {
        require(json.currentToken() == JsonToken.START_OBJECT, "an object of texts");
        Map<String, String> attributes = new LinkedHashMap<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            require(json.nextToken().isScalarValue(), "an object of texts");
            if (json.currentToken() != JsonToken.VALUE_NULL) {
                attributes.put(name, json.getText());
            }
        }
        return attributes;
    }

    private <T> List<T> objects(IOSupplier<T> item) throws IOException {
        require(json.currentToken() == JsonToken.START_ARRAY, "a list of objects");
        List<T> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            require(json.currentToken() == JsonToken.START_OBJECT, "a list of objects");
            items.add(item.get());
        }
        return items;
    }

    /** Moves to the next field of an object that is not null, and gives its name. */
    private @Nullable String nextField() throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                return name;
            }
        }
        return null;
    }

    /** An unknown field is refused here: a misspelt limit would pass every part. */
    private Measure measure() throws IOException {
        String name = null;
        Measure.Kind kind = null;
        Ring at = null;
        Double min = null;
        Double max = null;
        for (String key = nextField(); key != null; key = nextField()) {
            switch (key) {
                case "name" -> name = name();
                case "kind" -> {
                    require(
                            json.getText().matches("(?i)diameter|distance|angle"),
                            "of the kind diameter, distance or angle");
                    kind = Measure.Kind.valueOf(json.getText().toUpperCase(Locale.ROOT));
                }
                case "at" -> at = places();
                case "min" -> min = number();
                case "max" -> max = number();
                default -> throw new JsonParseException(json, "a measure has no field " + InputFile.quote(key));
            }
        }
        if (name == null || kind == null || at == null) {
            throw new JsonParseException(json, "a measure needs \"name\", \"kind\" and \"at\"");
        }
        return new Measure(
                name, kind, IntStream.range(0, at.size()).mapToObj(at::point).toList(), min, max);
    }

    /** One [x, y], or a list of them. */
    private Ring places() throws IOException {
        String form = "at [x, y] or at a list of such";
        require(json.currentToken() == JsonToken.START_ARRAY, form);
        if (json.nextToken().isNumeric()) {
            buffer.add(json.getDoubleValue(), coordinate(json.nextToken(), form));
            json.nextToken();
        }
        for (; json.currentToken() == JsonToken.START_ARRAY; json.nextToken()) {
            Point place = pair(form);
            buffer.add(place.x(), place.y());
        }
        require(json.currentToken() == JsonToken.END_ARRAY, form);
        return buffer.take();
    }

    private Zone zone() throws IOException {
        Ring points = null;
        Double tolerance = null;
        boolean ignore = false;
        for (String key = nextField(); key != null; key = nextField()) {
            switch (key) {
                case "points" -> points = ring();
                case "tolerance" -> tolerance = number();
                case "ignore" -> ignore = json.getBooleanValue();
                default -> throw new JsonParseException(json, "a zone has no field " + InputFile.quote(key));
            }
        }
        if (points == null || ignore == (tolerance != null)) {
            throw new JsonParseException(json, "a zone needs \"points\", and either \"tolerance\" or \"ignore\": true");
        }
        return new Zone(points, tolerance);
    }

    /** A list of [x, y], or of OpenCV's [[x, y]]. */
    private Ring ring() throws IOException {
        if (json.currentToken() == JsonToken.VALUE_NULL) {
            return Ring.of();
        }
        String form = "made of [x, y] pairs";
        require(json.currentToken() == JsonToken.START_ARRAY, form);
        while (json.nextToken() == JsonToken.START_ARRAY) {
            boolean wrapped = json.nextToken() == JsonToken.START_ARRAY;
            double x = coordinate(wrapped ? json.nextToken() : json.currentToken(), form);
            buffer.add(x, coordinate(json.nextToken(), form));
            require(json.nextToken() == JsonToken.END_ARRAY, form);
            require(!wrapped || json.nextToken() == JsonToken.END_ARRAY, form);
        }
        require(json.currentToken() == JsonToken.END_ARRAY, form);
        return buffer.take();
    }

    private List<Ring> rings() throws IOException {
        require(json.currentToken() == JsonToken.START_ARRAY, "a list of boundaries");
        List<Ring> rings = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            rings.add(ring());
        }
        return rings;
    }

    /** JavaScript and pandas write NaN as null. */
    private double coordinate(JsonToken token, String form) throws IOException {
        if (token == JsonToken.VALUE_NULL) {
            return Double.NaN;
        }
        require(token.isNumeric(), form);
        return json.getDoubleValue();
    }

    private Point pair(String form) throws IOException {
        require(json.currentToken() == JsonToken.START_ARRAY, form);
        Point pair = new Point(coordinate(json.nextToken(), form), coordinate(json.nextToken(), form));
        require(json.nextToken() == JsonToken.END_ARRAY, form);
        return pair;
    }

    private double number() throws IOException {
        require(json.currentToken().isNumeric(), "a number");
        return json.getDoubleValue();
    }

    private String name() throws IOException {
        require(
                json.currentToken() == JsonToken.VALUE_STRING
                        || json.currentToken().isNumeric(),
                "text");
        return InputFile.checkedName(place, json.getText());
    }

    private @Nullable String label() throws IOException {
        String label = name();
        return label.isBlank() ? null : label;
    }

    private boolean rejects() throws IOException {
        boolean rejects = json.getText().equalsIgnoreCase("reject");
        require(rejects || json.getText().equalsIgnoreCase("accept"), "\"accept\" or \"reject\"");
        return rejects;
    }

    /** Skipping "mm_per_unit" in silence would match parts of any size. */
    private void skipUnknown() throws IOException {
        String known = SPELLINGS.get(bare(field));
        if (known != null) {
            throw new JsonParseException(json, InputFile.quote(field) + " is spelled \"" + known + "\"");
        }
        json.skipChildren();
    }

    private void require(boolean holds, String form) throws IOException {
        if (!holds) {
            throw new JsonParseException(
                    json, "\"" + field + "\" must be " + form + ", but has " + InputFile.quote(json.getText()));
        }
    }

    private static String bare(String field) {
        return field.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").strip();
    }
}
