package dev.shapeline.line.service;

import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.record.TimestampType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out from the output topics how far the contours have been answered. */
final class LastOutcomes {
    private static final Logger LOG = LoggerFactory.getLogger(LastOutcomes.class);
    private static final int FIRST_SPAN = 256;

    private final Cluster cluster;
    private final Map<Integer, Outcome> last = new HashMap<>();
    private boolean everWritten;

    private record Outcome(long offset, ConsumerRecord<byte[], byte[]> record) {}

    /** Reads back from the outputs' ends, until it has an outcome for each partition and more reading finds no later one. */
    LastOutcomes(Cluster cluster, Set<Integer> partitions) {
        this.cluster = cluster;
        search(cluster.topics().matches(), MatchEvent::source, partitions);
        search(cluster.topics().deadLetters(), DeadLetter::source, partitions);
    }

    /** Whether the outputs have ever held a record, expired ones included. */
    boolean everWritten() {
        return everWritten;
    }

    /** The offset after the last contour of a partition that has an outcome, if there is one. */
    Optional<Long> next(Backlog.Progress contours) {
        return Optional.ofNullable(last.get(contours.partition().partition()))
                .filter(outcome -> outcome.offset() < contours.first()
                        || (outcome.offset() < contours.end() && isAbout(outcome, contours.partition())))
                .map(outcome -> outcome.offset() + 1);
    }

    /** A contour topic that was made again has new records at the offsets that old outcomes name. */
    private boolean isAbout(Outcome outcome, TopicPartition partition) {
        ConsumerRecord<byte[], byte[]> output = outcome.record();
        try (TopicReader reader = new TopicReader(cluster, partition.topic())) {
            return reader.record(partition.partition(), outcome.offset()).stream()
                    .anyMatch(contour -> Arrays.equals(contour.key(), output.key())
                            && (output.timestampType() == TimestampType.LOG_APPEND_TIME
                                    ? output.timestamp() >= contour.timestamp()
                                    : CarriedHeaders.contourTimestamp(output) == contour.timestamp()));
        }
    }

    private <T> void search(Topic<?, T> topic, Function<T, Source> sourceOf, Set<Integer> partitions) {
        try (TopicReader reader = new TopicReader(cluster, topic)) {
            everWritten |= Collections.max(reader.end().values()) > 0;
            AtomicReference<Map<Integer, Outcome>> before = new AtomicReference<>(Map.copyOf(last));
            reader.readBack(
                    FIRST_SPAN,
                    4,
                    record -> topic.decode(record.value())
                            .map(sourceOf)
                            .ifPresent(source -> note(record, source, partitions)),
                    () -> last.equals(before.getAndSet(Map.copyOf(last))) && last.size() == partitions.size());
        } catch (TopicAuthorizationException forbidden) {
            everWritten = true;
            LOG.warn("Cannot tell which contours have been answered, for want of the right to read {}", topic);
        }
    }

    private void note(ConsumerRecord<byte[], byte[]> record, Source source, Set<Integer> partitions) {
        if (source.topic().equals(cluster.topics().contours().name()) && partitions.contains(source.partition())) {
            last.merge(
                    source.partition(),
                    new Outcome(source.offset(), record),
                    (old, other) -> other.offset() > old.offset() ? other : old);
        }
    }
}
