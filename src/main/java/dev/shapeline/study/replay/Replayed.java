package dev.shapeline.study.replay;

import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.kafka.wire.MatchEvent;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A contour that has been decided again.
 *
 * @param stored the contour as it lay in its topic
 * @param pipeline what has now decided it
 * @param recorded the line's answer, if there is one and the replay was to look for it
 */
public record Replayed(
        ConsumerRecord<byte[], byte[]> stored,
        Shape shape,
        MatchEvent event,
        Pipeline pipeline,
        @Nullable MatchEvent recorded) {

    public Answer answer() {
        return event.answer();
    }

    /** Whether the verdict or the label is not the recorded one. False when none was recorded. */
    public boolean isChanged() {
        return recorded != null
                && (recorded.answer().verdict() != answer().verdict()
                        || !Objects.equals(recorded.answer().label(), answer().label()));
    }
}
