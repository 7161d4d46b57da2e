package dev.shapeline.input.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.PointBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the value that a parser stands on as one of the types of a shape record. An error names the record's field. */
final class FieldValue {
    private final JsonParser json;
    private final String place;
    private final PointBuffer buffer = new PointBuffer(1024);
    private String field = "";

    FieldValue(JsonParser json, String place) {
        this.json = json;
        this.place = place;
    }

    /** The name of the record's field that the parser stands on. Errors from here on are about it. */
    String startField() throws IOException {
        field = json.currentName();
        return field;
    }

    /** A capture with this field, which is {@code capturedAt} or {@code attributes}. */
    Capture addedTo(Capture capture) throws IOException {
        if (field.equals("attributes")) {
            return new Capture(capture.capturedAt(), attributes());
        }
        try {
            return capture.at(Capture.time(json.getText()));
        } catch (IllegalArgumentException e) {
            throw new JsonParseException(json, e.getMessage(), e);
        }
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

    <T> List<T> objects(IOSupplier<T> item) throws IOException {
        require(json.currentToken() == JsonToken.START_ARRAY, "a list of objects");
        List<T> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            require(json.currentToken() == JsonToken.START_OBJECT, "a list of objects");
            items.add(item.get());
        }
        return items;
    }

    /** Moves to the next field of an object that is not null, and gives its name. */
    @Nullable
    String nextField() throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                return name;
            }
        }
        return null;
    }

    /** One [x, y], or a list of them. */
    Ring places() throws IOException {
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

    /** A list of [x, y], or of OpenCV's [[x, y]]. */
    Ring ring() throws IOException {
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

    List<Ring> rings() throws IOException {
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

    Point pair(String form) throws IOException {
        require(json.currentToken() == JsonToken.START_ARRAY, form);
        Point pair = new Point(coordinate(json.nextToken(), form), coordinate(json.nextToken(), form));
        require(json.nextToken() == JsonToken.END_ARRAY, form);
        return pair;
    }

    double number() throws IOException {
        require(json.currentToken().isNumeric(), "a number");
        return json.getDoubleValue();
    }

    String name() throws IOException {
        require(
                json.currentToken() == JsonToken.VALUE_STRING
                        || json.currentToken().isNumeric(),
                "text");
        return InputFile.checkedName(place, json.getText());
    }

    @Nullable
    String label() throws IOException {
        String label = InputFile.label(name());
        return label.isEmpty() ? null : label;
    }

    /** Null when it is blank. */
    @Nullable
    String optionalName() throws IOException {
        String name = name();
        return name.isBlank() ? null : name;
    }

    void require(boolean holds, String form) throws IOException {
        if (!holds) {
            throw new JsonParseException(
                    json, "\"" + field + "\" must be " + form + ", but has " + InputFile.quote(json.getText()));
        }
    }
}
