package dev.shapeline.line.plant.http;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.input.photo.MadePhoto;
import dev.shapeline.line.event.Contour;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Traces a generated photo, so that loading the decoders and the tracer does not count against the first part's deadline. */
final class PhotoWarmUp {
    private PhotoWarmUp() {}

    /** Nothing is sent. */
    static List<Contour> run() {
        return PartRequest.of(Map.of(), "warm-up", Instant.EPOCH)
                .photo(MadePhoto.washer(), PhotoSettings.AUTOMATIC, null);
    }
}
