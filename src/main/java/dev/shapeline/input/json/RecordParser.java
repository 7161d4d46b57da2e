package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
                    "capturedAt",
                    "trigger",
                    "symmetry",
                    "anySize",
                    "ungauged",
                    "pixelsOf",
                    "view",
                    "tracing",
                    "measures",
                    "zones")
            .collect(Collectors.toMap(RecordParser::bare, Function.identity()));

    private final JsonParser json;
    private final FieldValue value;

    /** The parser stands on the record's first token. */
    RecordParser(JsonParser json, String place) {
        this.json = json;
        this.value = new FieldValue(json, place);
    }

    /** Parses a line of a JSONL file. */
    public static Shape parse(InputFile source, long number, String line) {
        try (JsonParser json = Json.FACTORY.createParser(line)) {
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

        ImageSize frame = null;
        PixelGrid grid = null;
        String camera = null;
        String trigger = null;
        Capture capture = Capture.NONE;
        Teaching teaching = Teaching.NONE;
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String field = value.startField();
            if (json.nextToken() == JsonToken.VALUE_NULL && !field.equals("points")) {
                continue;
            }
            switch (field) {
                case "id" -> id = value.name();
                case "label" -> label = value.label();
                case "points" -> outline = value.ring();
                case "holes" -> holes = value.rings();
                case "mmPerUnit" -> mmPerUnit = value.number();
                case "tolerance" -> teaching = tolerance(teaching);
                case "frame" -> {
                    Point size = value.pair("[width, height]");
                    frame = new ImageSize(size.x(), size.y());
                }
                case "pixelGrid" -> {
                    Point sizes = value.pair("[step, inset]");
                    grid = new PixelGrid(sizes.x(), sizes.y());
                }
                case "camera" -> camera = value.optionalName();
                case "attributes", "capturedAt" -> capture = value.addedTo(capture);
                case "trigger" -> trigger = value.name();
                case "flipped" -> teaching = teaching.withRejectFlipped(rejects());
                case "flippedLabel" -> teaching = teaching.withFlippedLabel(value.label());
                case "pickPoint" -> teaching = teaching.withPickPoint(value.pair("[x, y]"));
                case "symmetry" -> {
                    value.require(json.currentToken().isNumeric() && json.getDoubleValue() % 1 == 0, "a whole number");
                    teaching = teaching.withSymmetry(json.getIntValue());
                }
                case "anySize" -> teaching = teaching.withAnySize(truth());
                case "ungauged" -> teaching = teaching.withUngauged(truth());
                case "view" -> teaching = teaching.withView(value.label());
                case "pixelsOf" -> teaching = teaching.withPixelsOf(value.label());
                case "tracing" -> teaching = teaching.withTracing(tracing());
                case "measures" -> teaching = teaching.withMeasures(value.objects(this::measure));
                case "zones" -> teaching = teaching.withZones(value.objects(this::zone));
                default -> skipUnknown(field);
            }
        }
        if (outline == null) {
            throw new JsonParseException(json, "the record has no \"points\"");
        }

        try {
            capture = capture.tidied().alsoTriggered(trigger);
        } catch (IllegalArgumentException e) {
            throw new JsonParseException(json, e.getMessage(), e);
        }
        return new Shape(
                id == null ? defaultId : id, label, outline, holes, mmPerUnit, frame, grid, camera, capture, teaching);
    }

    private Teaching tolerance(Teaching teaching) throws IOException {
        String text = json.getText().strip();
        if (text.matches("\\d{1,9}(\\.\\d+)? ?%")) {
            return teaching.withTolerancePercent(Double.parseDouble(text.replace("%", "")));
        }
        return teaching.withTolerance(value.number());
    }

    /** An unknown field is refused here: a misspelt limit would pass every part. */
    private Measure measure() throws IOException {
        String name = null;
        Measure.Kind kind = null;
        Ring at = null;
        Double min = null;
        Double max = null;
        for (String key = value.nextField(); key != null; key = value.nextField()) {
            switch (key) {
                case "name" -> name = value.name();
                case "kind" -> {
                    kind = Measure.Kind.of(json.getText()).orElse(null);
                    value.require(kind != null, "one of the kinds " + Measure.Kind.words());
                }
                case "at" -> at = value.places();
                case "min" -> min = value.number();
                case "max" -> max = value.number();
                default -> throw new JsonParseException(json, "a measure has no field " + InputFile.quote(key));
            }
        }
        if (name == null || kind == null || at == null) {
            throw new JsonParseException(json, "a measure needs \"name\", \"kind\" and \"at\"");
        }
        return new Measure(
                name, kind, IntStream.range(0, at.size()).mapToObj(at::point).toList(), min, max);
    }

    private Tracing tracing() throws IOException {
        value.require(json.currentToken() == JsonToken.START_OBJECT, "an object");
        Tracing tracing = Tracing.PLAIN;
        try {
            for (String key = value.nextField(); key != null; key = value.nextField()) {
                tracing = switch (key) {
                    case "way" -> tracing.withWay(Tracing.Way.of(json.getText()));
                    case "litField" -> tracing.withLitField(truth());
                    case "step" -> tracing.withStep(value.number());
                    case "glints" -> tracing.withGlints(value.number());
                    case "camera" -> tracing.withCamera(value.optionalName());
                    default -> throw new JsonParseException(json, "a tracing has no field " + InputFile.quote(key));
                };
            }
        } catch (IllegalArgumentException e) {
            throw new JsonParseException(json, e.getMessage(), e);
        }
        return tracing;
    }

    private Zone zone() throws IOException {
        Ring points = null;
        Double tolerance = null;
        boolean ignore = false;
        for (String key = value.nextField(); key != null; key = value.nextField()) {
            switch (key) {
                case "points" -> points = value.ring();
                case "tolerance" -> tolerance = value.number();
                case "ignore" -> ignore = json.getBooleanValue();
                default -> throw new JsonParseException(json, "a zone has no field " + InputFile.quote(key));
            }
        }
        if (points == null || ignore == (tolerance != null)) {
            throw new JsonParseException(json, "a zone needs \"points\", and either \"tolerance\" or \"ignore\": true");
        }
        return new Zone(points, tolerance);
    }

    private boolean truth() throws IOException {
        value.require(json.currentToken().isBoolean(), "true or false");
        return json.getBooleanValue();
    }

    private boolean rejects() throws IOException {
        boolean rejects = json.getText().equalsIgnoreCase("reject");
        value.require(rejects || json.getText().equalsIgnoreCase("accept"), "\"accept\" or \"reject\"");
        return rejects;
    }

    /** Skipping "mm_per_unit" in silence would match parts of any size. */
    private void skipUnknown(String field) throws IOException {
        String known = SPELLINGS.get(bare(field));
        if (known != null) {
            throw new JsonParseException(json, InputFile.quote(field) + " is spelled \"" + known + "\"");
        }
        json.skipChildren();
    }

    private static String bare(String field) {
        return field.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").strip();
    }
}
