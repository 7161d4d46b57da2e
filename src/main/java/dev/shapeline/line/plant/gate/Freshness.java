package dev.shapeline.line.plant.gate;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Topics;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.line.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads the output topics for one link, so that no stale or repeated result can pass for a fresh one. A result is fresh
 * only if its contour arrived after this reader was made, was not sent again, has had no outcome before, and is younger
 * than the deadline. Use it from one thread.
 */
public final class Freshness {
    /** A repeat among this many outcomes is dropped. One from further back is late. */
    static final int REMEMBERED = 20_000;

    private final Topics topics;
    private final long deadlineMs;
    private final EventReader<MatchEvent> answers;
    private final EventReader<DeadLetter> letters;
    private final Set<Source> seen = new LinkedHashSet<>();

    /** For each partition of the contour topic, the offset below which an outcome may have gone out without our knowing. */
    private final Map<Integer, Long> known = new HashMap<>();

    Freshness(Topics topics, Registry registry, Duration deadline, Map<TopicPartition, Long> contourEnds) {
        this.topics = topics;
        deadlineMs = deadline.toMillis();
        answers = new EventReader<>(Codecs.MATCH, registry);
        letters = new EventReader<>(Codecs.DEAD_LETTER, registry);
        contourEnds.forEach((partition, end) -> known.put(partition.partition(), end));
    }

    public static Freshness fromNow(Cluster cluster) {
        return new Freshness(
                cluster.topics(),
                cluster.registry(),
                cluster.settings().millis(Setting.DEADLINE_MS),
                cluster.ends(cluster.topics().contours()));
    }

    /** The topics whose records it reads. */
    public static List<String> outputs(Topics topics) {
        return List.of(topics.matches(), topics.deadLetters());
    }

    /**
     * A record's outcome, unless it is a repeat, junk, or about another line's contour.
     *
     * @throws RegistryException when the registry cannot say how to read it
     */
    public Optional<Outcome> admit(ConsumerRecord<byte[], byte[]> record, long now) {
        MatchEvent event = null;
        DeadLetter letter = null;
        try {
            if (record.topic().equals(topics.matches())) {
                event = answers.read(record.value());
            } else {
                letter = letters.read(record.value());
            }
        } catch (UndecodableException junk) {
            return Optional.empty();
        }
        Source source = event == null ? requireNonNull(letter).source() : event.source();
        if (!source.topic().equals(topics.contours()) || !seen.add(source)) {
            return Optional.empty();
        }
        long arrived = CarriedHeaders.contourTimestamp(record);
        // A timestamp that lies ahead hides the age.
        boolean stale = source.offset() < known.getOrDefault(source.partition(), 0L)
                || CarriedHeaders.isResent(record)
                || arrived - now > deadlineMs;
        forgetOldest();
        Instant captured = event == null ? null : event.capture().capturedAt();
        long seenAt = Math.min(Math.min(now, arrived), captured == null ? now : captured.toEpochMilli());
        return Optional.of(
                new Outcome(event, letter == null ? null : letter.withoutValue(), seenAt, seenAt + deadlineMs, stale));
    }

    private void forgetOldest() {
        if (seen.size() > REMEMBERED) {
            Source oldest = seen.iterator().next();
            seen.remove(oldest);
            known.merge(oldest.partition(), oldest.offset() + 1, Math::max);
        }
    }
}
