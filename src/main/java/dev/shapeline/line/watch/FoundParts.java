package dev.shapeline.line.watch;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.svg.PartPicture;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search.
 *
 * @param parts newest first
 * @param complete whether every answer that Kafka still has was searched
 * @param given of those parts that have a record of it
 */
public record FoundParts(List<Part> parts, boolean complete, Map<Given.Key, Given> given) {
    /** What a part was really given. */
    public Optional<Given.Result> given(Part part) {
        return Optional.ofNullable(given.get(Given.Key.of(part.event()))).map(Given::result);
    }

    /**
     * A past part.
     *
     * @param contour as it was sent, or null when Kafka no longer has it
     * @param entry the first candidate, as it was at the answer's revision
     * @param views empty for a contour that is a part by itself
     */
    public record Part(
            Instant time,
            MatchEvent event,
            @Nullable Shape contour,
            @Nullable Shape entry,
            List<PartPicture.View> views) {}
}
