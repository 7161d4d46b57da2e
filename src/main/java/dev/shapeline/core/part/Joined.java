package dev.shapeline.core.part;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Capture;
import org.jspecify.annotations.Nullable;

/**
 * The decision on a part that was seen more than once.
 *
 * @param capture with the part's trigger, and a station's first camera
 * @param source a contour of the part that no other decision has
 * @param time from which its deadline counts
 */
public record Joined(Answer answer, Capture capture, Part part, Part.Seen source, long time) {
    /** The followed camera, or a station's first. */
    public @Nullable String camera() {
        return part.station() == null ? source.camera() : capture.camera();
    }
}
