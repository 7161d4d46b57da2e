package dev.shapeline.line.service;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
        EventReader<MatchEvent> answers = new EventReader<>(Codecs.MATCH, cluster.registry());
        EventReader<DeadLetter> letters = new EventReader<>(Codecs.DEAD_LETTER, cluster.registry());
        search(cluster.topics().matches(), value -> answers.read(value).source(), partitions);
        search(cluster.topics().deadLetters(), value -> letters.read(value).source(), partitions);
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
        List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
        try (TopicReader reader = new TopicReader(cluster, partition.topic())) {
            reader.read(Map.of(partition, outcome.offset()), Map.of(partition, outcome.offset() + 1), found::add);
        }
        ConsumerRecord<byte[], byte[]> output = outcome.record();
        return found.stream()
                .anyMatch(contour -> Arrays.equals(contour.key(), output.key())
                        && (output.timestampType() == TimestampType.LOG_APPEND_TIME
                                ? output.timestamp() >= contour.timestamp()
                                : CarriedHeaders.contourTimestamp(output) == contour.timestamp()));
    }

    private void search(String topic, Function<byte[], Source> sourceOf, Set<Integer> partitions) {
        try (TopicReader reader = new TopicReader(cluster, topic)) {
            Map<TopicPartition, Long> beginning = reader.beginning();
            Map<TopicPartition, Long> to = reader.end();
            everWritten |= Collections.max(to.values()) > 0;
            boolean settled = false;
            for (long span = FIRST_SPAN; !settled && !to.equals(beginning); span *= 4) {
                Map<TopicPartition, Long> from = new HashMap<>(beginning);
                for (Map.Entry<TopicPartition, Long> end : to.entrySet()) {
                    from.merge(end.getKey(), end.getValue() - span, Math::max);
                }
                Map<Integer, Outcome> before = Map.copyOf(last);
                reader.read(from, to, record -> note(record, sourceOf, partitions));
                settled = last.size() == partitions.size() && last.equals(before);
                to = from;
            }
        } catch (TopicAuthorizationException forbidden) {
            everWritten = true;
            LOG.warn("Cannot tell which contours have been answered, for want of the right to read {}", topic);
        }
    }

    private void note(
            ConsumerRecord<byte[], byte[]> record, Function<byte[], Source> sourceOf, Set<Integer> partitions) {
        try {
            Source source = sourceOf.apply(record.value());
            if (source.topic().equals(cluster.topics().contours()) && partitions.contains(source.partition())) {
                last.merge(
                        source.partition(),
                        new Outcome(source.offset(), record),
                        (old, other) -> other.offset() > old.offset() ? other : old);
            }
        } catch (UndecodableException foreign) {
            // It says nothing about a contour.
        }
    }
}
