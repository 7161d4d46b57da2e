package dev.shapeline.support;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;

/** JSON with Jackson's defaults. */
public final class PlainJson {
    /** Shared, so nothing may configure it. */
    public static final ObjectMapper MAPPER = new ObjectMapper();

    private PlainJson() {}

    /** On one line. */
    public static String text(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
