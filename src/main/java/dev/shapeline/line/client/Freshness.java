package dev.shapeline.line.client;

import dev.shapeline.line.event.Answered;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads the output topics for one link, so that no stale or repeated result can pass for a fresh one. A result is fresh
 * only if its contour arrived after this reader was made, was not sent again, has had no outcome before, and is younger
 * than the deadline. Use it from one thread.
 */
public final class Freshness {

    private final Topics topics;
    private final long deadlineMs;
    private final Answered answered = Answered.recent();

    /** For each partition of the contour topic, the offset below which an outcome may have gone out without our knowing. */
    private final Map<Integer, Long> known = new HashMap<>();

    public Freshness(Topics topics, Duration deadline, Map<TopicPartition, Long> contourEnds) {
        this.topics = topics;
        deadlineMs = deadline.toMillis();

        contourEnds.forEach((partition, end) -> known.put(partition.partition(), end));
    }

    public static Freshness fromNow(Cluster cluster) {
        return new Freshness(
                cluster.topics(),
                cluster.settings().millis(Setting.DEADLINE_MS),
                cluster.ends(cluster.topics().contours().name()));
    }

    /**
     * A record's outcome, unless it is a repeat, junk, or about another line's contour.
     *
     * @throws RegistryException when the registry cannot say how to read it
     */
    public Optional<Outcome> admit(ConsumerRecord<byte[], byte[]> record, long now) {
        boolean isLetter = record.topic().equals(topics.deadLetters().name());
        MatchEvent read =
                isLetter ? null : topics.parts().decode(record.value()).orElse(null);
        DeadLetter letter = isLetter
                ? topics.deadLetters().decode(record.value()).orElse(null)
                : read == null ? null : read.letter();
        MatchEvent event = letter == null ? read : null;
        Source source = event != null ? event.source() : letter != null ? letter.source() : null;
        if (source == null || !source.topic().equals(topics.contours().name())) {
            return Optional.empty();
        }
        Answered.Turn turn = answered.note(
                source.partition(),
                source.offset(),
                CarriedHeaders.sourceTimestamp(record.headers(), record.timestamp()));
        if (turn == Answered.Turn.REPEAT) {
            return Optional.empty();
        }
        long arrived = CarriedHeaders.contourTimestamp(record);
        Instant captured = event == null ? null : event.capture().capturedAt();
        // A clock that is ahead hides the age.
        boolean stale = turn == Answered.Turn.FORGOTTEN
                || source.offset() < known.getOrDefault(source.partition(), 0L)
                || CarriedHeaders.isResent(record)
                || arrived - now > deadlineMs
                || (captured != null && captured.toEpochMilli() - Math.min(now, arrived) > deadlineMs);

        long seenAt = Math.min(Math.min(now, arrived), captured == null ? now : captured.toEpochMilli());
        return Optional.of(
                new Outcome(event, letter == null ? null : letter.withoutValue(), seenAt, seenAt + deadlineMs, stale));
    }
}
