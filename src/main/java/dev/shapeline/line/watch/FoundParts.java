package dev.shapeline.line.watch;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.svg.PartPicture;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search.
 *
 * @param parts newest first
 * @param complete whether every answer that Kafka still has was searched
 */
public record FoundParts(List<Part> parts, boolean complete) {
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
