package dev.shapeline.core.part;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a decision rests on, when its part was seen more than once: by the cameras of a station, or in several frames.
 *
 * @param views the number of views that decided
 * @param station null for a followed part
 * @param sightings those worth showing. The first is the one whose fit the answer has
 * @param motion null for a station's part
 */
public record Part(
        int views,
        @Nullable String station,
        List<Seen> sightings,
        @Nullable Motion motion) {
    /**
     * One contour of the part: where it is kept, and how an entry lay on it.
     *
     * @param time its record's, in milliseconds since 1970; 0 off a line
     */
    public record Seen(
            @Nullable String camera,
            int partition,
            long offset,
            long time,
            Verdict verdict,
            @Nullable String entryId,
            @Nullable Pose pose) {
        /** The contour at a place, as an answer has judged it. */
        public static Seen of(@Nullable String camera, int partition, long offset, Answer answer) {
            Fit fit = answer.fit();
            return fit == null || answer.candidates().isEmpty()
                    ? new Seen(camera, partition, offset, 0, answer.verdict(), null, null)
                    : new Seen(
                            camera,
                            partition,
                            offset,
                            0,
                            answer.verdict(),
                            answer.candidates().get(0).entryId(),
                            fit.pose());
        }

        public Seen at(long recordTime) {
            return new Seen(camera, partition, offset, recordTime, verdict, entryId, pose);
        }
    }

    /** Where the centroid was in a frame, in pixels, and how far it goes in a second; and the same in a calibration's world. Frames without a time give no velocity. */
    public record Motion(
            long frameNumber,
            double x,
            double y,
            @Nullable Double velocityX,
            @Nullable Double velocityY,
            @Nullable Double worldX,
            @Nullable Double worldY,
            @Nullable Double worldVelocityX,
            @Nullable Double worldVelocityY) {}
}
