package dev.shapeline.line.plant.http;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.Upload;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.line.event.Contour;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the address of a POST says about its parts. It fills in what a record leaves out.
 *
 * @param capture its time is when the request began, unless the sender says: a wait for Kafka counts against the deadline
 */
record PartRequest(
        String id, @Nullable String camera, @Nullable Double mmPerUnit, Capture capture) {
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
                given.get("camera"),
                scale(given.get("mmPerUnit")),
                // A '+' in an address stands for a space.
                Capture.NONE.withTrigger(given.get("trigger")).at(time == null ? now : time(time.replace(' ', '+'))));
    }

    private static Instant time(String text) {
        try {
            return Capture.time(text);
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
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
        Shape sent = placed(Upload.record(body, id).shape());
        return List.of(Contour.of(sent.withCapture(sent.capture().or(capture)), 0));
    }

    /** {@code tracing} is how its camera's photos are traced, and {@code learned} what the gallery adds to that. */
    List<Contour> photo(byte[] body, PhotoSettings tracing, @Nullable Tracing learned) {
        ReadOptions options =
                new ReadOptions(null, List.of(), tracing, null, false, warning -> {}).withLearned(() -> learned);
        return Contour.ofPhoto(
                Upload.photo(id, body, options).stream().map(this::placed).toList(), capture);
    }

    private Shape placed(Shape shape) {
        return shape.mmPerUnit() == null && shape.camera() == null
                ? shape.withMmPerUnit(mmPerUnit).withCamera(camera)
                : shape.seenBy(camera);
    }
}
