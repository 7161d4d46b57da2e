package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.shapeline.core.geometry.Frame;
import dev.shapeline.core.geometry.PixelGrid;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Teaching;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.PointBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
                    "pickPoint")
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
        Double tolerance = null;
        Frame frame = null;
        PixelGrid grid = null;
        boolean rejectFlipped = false;
        String flippedLabel = null;
        Point pickPoint = null;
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
                case "tolerance" -> tolerance = number();
                case "frame" -> {
                    Point size = pair("[width, height]");
                    frame = new Frame(size.x(), size.y());
                }
                case "pixelGrid" -> {
                    Point sizes = pair("[step, inset]");
                    grid = new PixelGrid(sizes.x(), sizes.y());
                }
                case "flipped" -> rejectFlipped = rejects();
                case "flippedLabel" -> flippedLabel = label();
                case "pickPoint" -> pickPoint = pair("[x, y]");
                default -> skipUnknown();
            }
        }
        if (outline == null) {
            throw new JsonParseException(json, "the record has no \"points\"");
        }
        Teaching teaching = new Teaching(tolerance, rejectFlipped, flippedLabel, pickPoint);
        return new Shape(id == null ? defaultId : id, label, outline, holes, mmPerUnit, frame, grid, teaching);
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
