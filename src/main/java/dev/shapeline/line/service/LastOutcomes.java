package dev.shapeline.line.service;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.record.TimestampType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out from the output topics how far the contours have been answered. A contour topic that was made again, or has lost its
 * last records, has new contours at the offsets that old outcomes name, so an outcome counts only if it fits its contour.
 */
final class LastOutcomes {
    private static final Logger LOG = LoggerFactory.getLogger(LastOutcomes.class);
    private static final int FIRST_SPAN = 256;

    private final String topic;
    private final Set<Integer> partitions;
    private final Map<Integer, Long> last = new HashMap<>();
    private final Set<Integer> named = new HashSet<>();
    private final Map<Integer, NavigableMap<Long, List<Mark>>> unchecked = new HashMap<>();
    private final Map<TopicPartition, Long> firsts;
    private final Map<TopicPartition, Long> ends;
    private boolean everWritten;

    /** What an outcome has of its contour. With {@code restamped}, the time may be the later one at which it was written. */
    private record Mark(int key, long time, boolean restamped) {
        boolean fits(ConsumerRecord<byte[], byte[]> contour) {
            return key == Arrays.hashCode(contour.key())
                    && (restamped ? time >= contour.timestamp() : time == contour.timestamp());
        }
    }

    /** Reads back from the outputs' ends, until it has an outcome for each partition and more reading finds no later one. */
    LastOutcomes(Cluster cluster, Set<Integer> partitions) {
        this.partitions = partitions;
        topic = cluster.topics().contours().name();
        try (TopicReader contours = new TopicReader(cluster, topic)) {
            firsts = contours.beginning();
            ends = contours.end();
            search(cluster, cluster.topics().matches(), MatchEvent::source, contours);
            search(cluster, cluster.topics().deadLetters(), DeadLetter::source, contours);
        }
    }

    /** Whether the outputs have ever held a record, expired ones included. */
    boolean everWritten() {
        return everWritten;
    }

    /** The offset after the last contour of a partition that has an outcome, if there is one. */
    Optional<Long> next(int partition) {
        return Optional.ofNullable(last.get(partition)).map(offset -> offset + 1);
    }

    /** Whether a partition has outcomes, but none for any contour that it holds. */
    boolean namesLostContours(int partition) {
        return named.contains(partition) && !last.containsKey(partition);
    }

    private <T> void search(Cluster cluster, Topic<?, T> outputs, Function<T, Source> sourceOf, TopicReader contours) {
        try (TopicReader reader = new TopicReader(cluster, outputs)) {
            everWritten |= Collections.max(reader.end().values()) > 0;
            reader.readBack(
                    FIRST_SPAN,
                    4,
                    record -> outputs.decode(record.value()).map(sourceOf).ifPresent(source -> note(record, source)),
                    () -> !check(contours) && last.size() == partitions.size());
            check(contours);
        } catch (TopicAuthorizationException forbidden) {
            everWritten = true;
            LOG.warn("Cannot tell which contours have been answered, for want of the right to read {}", outputs);
        }
    }

    private void note(ConsumerRecord<byte[], byte[]> record, Source source) {
        if (!source.topic().equals(topic) || !partitions.contains(source.partition())) {
            return;
        }
        named.add(source.partition());
        if (source.offset() > last.getOrDefault(source.partition(), -1L)
                && source.offset() < ends.getOrDefault(new TopicPartition(topic, source.partition()), 0L)) {
            unchecked
                    .computeIfAbsent(source.partition(), any -> new TreeMap<>())
                    .computeIfAbsent(source.offset(), any -> new ArrayList<>())
                    .add(new Mark(
                            Arrays.hashCode(record.key()),
                            CarriedHeaders.contourTimestamp(record),
                            record.timestampType() == TimestampType.LOG_APPEND_TIME));
        }
    }

    /** Holds the outcomes just read against their contours, the latest first. Says whether any partition has got further by them. */
    private boolean check(TopicReader contours) {
        Map<Integer, Long> before = Map.copyOf(last);
        unchecked.forEach((number, marks) -> {
            TopicPartition partition = new TopicPartition(topic, number);
            long first = requireNonNull(firsts.get(partition));
            while (!marks.isEmpty() && marks.lastKey() > last.getOrDefault(number, -1L)) {
                long top = marks.lastKey();
                if (top < first) {
                    last.put(number, top);
                    return;
                }
                long from = Math.max(first, top - FIRST_SPAN);
                contours.read(Map.of(partition, from), Map.of(partition, top + 1), contour -> {
                    if (marks.getOrDefault(contour.offset(), List.of()).stream().anyMatch(mark -> mark.fits(contour))) {
                        last.put(number, contour.offset());
                    }
                });
                marks.tailMap(from).clear();
            }
        });
        unchecked.clear();
        return !last.equals(before);
    }
}
