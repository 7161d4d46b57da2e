package dev.shapeline.core.shape;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When and on what occasion a shape was seen. It comes back in the answer as it was sent. A record carries all but the
 * time as attributes, and only this class knows their names.
 *
 * @param capturedAt by the sender's clock, or null when nobody has said
 * @param attributes in the sender's order, with any of the sender's own
 */
public record Capture(@Nullable Instant capturedAt, Map<String, String> attributes) {
    public static final Capture NONE = new Capture(null, Map.of());

    private static final String TRIGGER = "trigger";
    private static final String CAMERA = "camera";
    private static final String PART = "part";
    private static final String PARTS = "parts";
    private static final String ORIENTATION = "exifOrientation";

    public static Capture of(Map<String, String> attributes) {
        return new Capture(null, attributes);
    }

    /** The PLC's name for the part, or for its photo. */
    public @Nullable String trigger() {
        return attributes.get(TRIGGER);
    }

    /** The camera of a shape that needs no calibration, and so names none. */
    public @Nullable String camera() {
        return attributes.get(CAMERA);
    }

    /** Which of its photo's parts it is, from 1. */
    public @Nullable Integer part() {
        return count(PART);
    }

    /** How many parts its photo has. */
    public @Nullable Integer parts() {
        return count(PARTS);
    }

    /** The Exif orientation in which its photo was read, where that could have been another. */
    public @Nullable Integer orientation() {
        return count(ORIENTATION);
    }

    public Capture withOrientation(int orientation) {
        return with(ORIENTATION, String.valueOf(orientation));
    }

    public Capture at(@Nullable Instant time) {
        return new Capture(time, attributes);
    }

    /** It had been seen by this time, whatever the sender's clock says. */
    public Capture noLaterThan(Instant time) {
        return capturedAt != null && capturedAt.isBefore(time) ? this : at(time);
    }

    /** Null changes nothing. */
    public Capture withTrigger(@Nullable String trigger) {
        return with(TRIGGER, trigger);
    }

    /** Null changes nothing. */
    public Capture withCamera(@Nullable String camera) {
        return with(CAMERA, camera);
    }

    /** Both are 0 for an empty photo. */
    public Capture asPart(int part, int parts) {
        return with(PART, String.valueOf(part)).with(PARTS, String.valueOf(parts));
    }

    /** With what it leaves out taken from its route, such as a request's address or a file's name. */
    public Capture or(Capture route) {
        Map<String, String> all = new LinkedHashMap<>(route.attributes);
        all.putAll(attributes);
        return new Capture(capturedAt == null ? route.capturedAt : capturedAt, all);
    }

    /** Without the attributes that no gate needs. */
    public Capture bare() {
        Map<String, String> kept = new LinkedHashMap<>(attributes);
        kept.keySet().retainAll(Set.of(TRIGGER, CAMERA, PART, PARTS, ORIENTATION));
        return new Capture(capturedAt, kept);
    }

    /** The fields that are set, under their names in a record, for printing as JSON. */
    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (capturedAt != null) {
            fields.put("capturedAt", capturedAt.toString());
        }
        if (!attributes.isEmpty()) {
            fields.put("attributes", attributes);
        }
        return fields;
    }

    private Capture with(String name, @Nullable String value) {
        if (value == null) {
            return this;
        }
        Map<String, String> all = new LinkedHashMap<>(attributes);
        all.put(name, value);
        return new Capture(capturedAt, all);
    }

    private @Nullable Integer count(String name) {
        String text = attributes.get(name);
        return text != null && text.matches("\\d{1,9}") ? Integer.valueOf(text) : null;
    }
}
