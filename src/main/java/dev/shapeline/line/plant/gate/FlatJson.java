package dev.shapeline.line.plant.gate;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.Map;

/** Writes a flat record as a JSON object. */
public final class FlatJson {
    private static final ObjectMapper JSON = new ObjectMapper();

    private FlatJson() {}

    public static byte[] bytes(Map<String, ?> fields) {
        try {
            return JSON.writeValueAsBytes(fields);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
