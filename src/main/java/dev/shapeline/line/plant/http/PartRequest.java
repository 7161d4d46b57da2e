package dev.shapeline.line.plant.http;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.Upload;
import dev.shapeline.input.json.RecordMessage;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.plant.gate.Arrivals;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the address of a POST says about its parts. It fills in what a record leaves out.
 *
 * @param capturedAt when the request began, unless the sender says
 */
record PartRequest(
        String id,
        @Nullable String trigger,
        @Nullable String camera,
        @Nullable Double mmPerUnit,
        Instant capturedAt) {
    private static final List<String> NAMES = List.of("id", "trigger", "camera", "mmPerUnit", "capturedAt");

    /** Throws {@link InputException} for a parameter that is not known too: a misspelt scale would let any size pass. */
    static PartRequest of(Map<String, List<String>> query, String defaultId, Instant now) {
        Map<String, String> given = new HashMap<>();
        query.forEach((name, values) -> {
            if (!NAMES.contains(name)) {
                throw new InputException("there is no parameter " + InputFile.quote(name) + ": these are read: "
                        + String.join(", ", NAMES));
            }
            if (values.size() != 1 || values.get(0).isEmpty()) {
                throw new InputException("the parameter " + name + " needs one value");
            }
            given.put(name, InputFile.checkedName(name, values.get(0)));
        });
        if (given.containsKey("camera") && given.containsKey("mmPerUnit")) {
            throw new InputException("give camera or mmPerUnit, not both: a calibration has its own scale");
        }
        String time = given.get("capturedAt");
        return new PartRequest(
                given.getOrDefault("id", defaultId),
                given.get("trigger"),
                given.get("camera"),
                scale(given.get("mmPerUnit")),
                // A '+' in an address stands for a space.
                time == null ? now : RecordMessage.time(time.replace(' ', '+')));
    }

    private static @Nullable Double scale(@Nullable String text) {
        if (text == null) {
            return null;
        }
        double scale = text.matches("\\d*\\.?\\d+([eE][-+]?\\d{1,2})?") ? Double.parseDouble(text) : 0;
        if (scale == 0 || Double.isInfinite(scale)) {
            throw new InputException(
                    "mmPerUnit must be a number above 0 with a decimal point, not " + InputFile.quote(text));
        }
        return scale;
    }

    List<Contour> record(byte[] body) {
        RecordMessage message = Upload.record(body, id);
        Map<String, String> attributes = new LinkedHashMap<>(attributes());
        attributes.putAll(message.attributes());
        return List.of(Arrivals.record(
                placed(message.shape()).withAttributes(attributes),
                message.capturedAt().orElse(capturedAt)));
    }

    /** {@code tracing} is how its camera's photos are traced. */
    List<Contour> photo(byte[] body, PhotoSettings tracing) {
        ReadOptions options = new ReadOptions(null, List.of(), tracing, null, false, warning -> {});
        return Arrivals.photo(
                Upload.photo(id, body, options).stream().map(this::placed).toList(), attributes(), capturedAt);
    }

    private Map<String, String> attributes() {
        return trigger == null ? Map.of() : Map.of(Decision.TRIGGER, trigger);
    }

    private Shape placed(Shape shape) {
        return shape.mmPerUnit() == null && shape.camera() == null
                ? shape.withMmPerUnit(mmPerUnit).withCamera(camera)
                : shape;
    }
}
