package dev.shapeline.core.shape;

import dev.shapeline.support.TerminalText;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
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
    private static final String FRAME_NUMBER = "frameNumber";
    private static final String FRAME_TIME = "frameTime";
    private static final String ENCODER = "encoder";
    private static final String LAST_FRAME = "lastFrame";
    private static final String LOST = "cameraLost";

    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");
    private static final Pattern SECONDS = Pattern.compile("\\d{1,12}(\\.\\d{1,20})?([eE]-?\\d{1,2})?");

    private static final Pattern TRIGGER_SPELLINGS = Pattern.compile("(?i) *trigger *");
    private static final Pattern TIME_SPELLINGS = Pattern.compile("(?i) *captured[ _-]?at *");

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

    /** Whether it is from a free-running camera, whose parts are followed from frame to frame. */
    public boolean isFrame() {
        return trigger() == null && frameNumber() != null;
    }

    /** Counted by the camera. A number that is left out is a frame that was dropped. */
    public @Nullable Long frameNumber() {
        return whole(FRAME_NUMBER);
    }

    /** In seconds on the camera's own clock, from any start. */
    public @Nullable Double frameTime() {
        String text = attributes.get(FRAME_TIME);
        return text != null && SECONDS.matcher(text).matches() ? Double.valueOf(text) : null;
    }

    /** The count of the belt's encoder as the frame was taken. */
    public @Nullable Long encoder() {
        return whole(ENCODER);
    }

    /** Whether its video ends with this frame. */
    public boolean isLastFrame() {
        return Boolean.parseBoolean(attributes.get(LAST_FRAME));
    }

    /** Why the camera is away, on an empty contour that stands for no frame. */
    public @Nullable String lost() {
        return attributes.get(LOST);
    }

    public Capture inFrame(long number, @Nullable Double seconds) {
        return with(FRAME_NUMBER, String.valueOf(number))
                .with(FRAME_TIME, seconds == null ? null : String.valueOf(Math.round(seconds * 1e6) / 1e6));
    }

    public Capture withEncoder(long count) {
        return with(ENCODER, String.valueOf(count));
    }

    public Capture asLastFrame() {
        return with(LAST_FRAME, "true");
    }

    public Capture asLost(String why) {
        return with(LOST, why);
    }

    /** Of the part with this running number that the frame decided: without what is said of one contour of the frame. */
    public Capture asFollowed(long number) {
        Map<String, String> kept = new LinkedHashMap<>(attributes);
        kept.keySet().removeAll(Set.of(PART, PARTS, FRAME_NUMBER, LAST_FRAME, LOST));
        return new Capture(capturedAt, kept).withTrigger(String.valueOf(number));
    }

    public Capture withOrientation(int orientation) {
        return with(ORIENTATION, String.valueOf(orientation));
    }

    public Capture at(@Nullable Instant time) {
        return new Capture(time, attributes);
    }

    /** Reads a {@code capturedAt}, or throws {@link IllegalArgumentException}. A number is refused: nothing tells its unit. */
    public static Instant time(String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text);
            if (time.getYear() >= 0 && time.getYear() <= 9999) {
                return time.toInstant();
            }
        } catch (DateTimeParseException e) {
            // The message below says what is expected.
        }
        throw new IllegalArgumentException(
                "capturedAt must be a time with its zone, such as 2026-03-02T08:15:30.250Z, not \""
                        + TerminalText.line(text.substring(0, Math.min(text.length(), 40))) + "\"");
    }

    /** Whether a field or column of this name holds the trigger or the time, however it is spelled. */
    public static boolean isNamedBy(String name) {
        return TRIGGER_SPELLINGS.matcher(name).matches()
                || TIME_SPELLINGS.matcher(name).matches();
    }

    /**
     * With a trigger or a time that stands among the attributes, such as {@code Trigger} or {@code captured_at}, in its
     * own place too. Of two times the earlier counts.
     *
     * @throws IllegalArgumentException when such a time cannot be read, or two triggers differ
     */
    public Capture tidied() {
        Capture tidy = this;
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            String value = attribute.getValue();
            if (TIME_SPELLINGS.matcher(attribute.getKey()).matches()) {
                Instant time = time(value);
                tidy = tidy.capturedAt == null || time.isBefore(tidy.capturedAt) ? tidy.at(time) : tidy;
            } else if (TRIGGER_SPELLINGS.matcher(attribute.getKey()).matches()) {
                tidy = tidy.alsoTriggered(value);
            }
        }
        return tidy;
    }

    /** With a trigger that is stated in a further place. Throws {@link IllegalArgumentException} if the two differ. */
    public Capture alsoTriggered(@Nullable String trigger) {
        String own = trigger();
        if (own != null && trigger != null && !own.equals(trigger)) {
            throw new IllegalArgumentException("it has two triggers that differ");
        }
        return own == null ? withTrigger(trigger) : this;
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
        kept.keySet()
                .retainAll(Set.of(
                        TRIGGER, CAMERA, PART, PARTS, ORIENTATION, FRAME_NUMBER, FRAME_TIME, ENCODER, LAST_FRAME));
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

    private @Nullable Long whole(String name) {
        String text = attributes.get(name);
        return text != null && WHOLE.matcher(text).matches() ? Long.valueOf(text) : null;
    }

    private @Nullable Integer count(String name) {
        String text = attributes.get(name);
        if (text == null || !text.matches("\\d+")) {
            return null;
        }
        // Too many to count must not pass for none stated, which is one.
        return (int) Double.parseDouble(text);
    }
}
