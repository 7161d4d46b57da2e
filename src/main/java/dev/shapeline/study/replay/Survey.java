package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.study.replay.Range.Span;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * Where the contours of a range lie, from one pass that decodes nothing.
 *
 * @param from the first offset in the range, for each partition that has one
 * @param to one more than the last
 * @param timestamps of the contours in the range
 */
record Survey(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, LongSummaryStatistics timestamps) {
    /** How far out of order timestamps may be. By default, brokers refuse one that is further ahead of their clock. */
    static final Duration DISORDER = Duration.ofHours(1);

    /** Reads no further than {@code ends}, and counts the offsets that hold no contour. */
    static Survey of(TopicReader reader, Range range, Map<TopicPartition, Long> ends, Run run) {
        Instant since = range.since();
        Instant until = range.until();
        Map<TopicPartition, Long> oldest = reader.beginning();
        Map<TopicPartition, Long> starts = since == null ? oldest : reader.at(since);
        Map<TopicPartition, Long> stops = until == null ? ends : reader.at(until.plus(DISORDER));
        Map<TopicPartition, Long> next = new HashMap<>();
        Map<TopicPartition, Long> limits = new HashMap<>();
        ends.forEach((partition, end) -> range.span(partition.partition()).ifPresent(span -> {
            long start = requireNonNull(starts.get(partition));
            if (start <= requireNonNull(oldest.get(partition))) {
                run.counts().add(Kind.EXPIRED, overlap(span, start));
            }
            next.put(partition, Math.max(start, span.from()));
            limits.put(partition, Math.min(Math.min(end, span.to()), requireNonNull(stops.get(partition))));
        }));
        Survey survey = new Survey(new HashMap<>(), new HashMap<>(), new LongSummaryStatistics());
        Runnable step = run.phases().begin("Finding contours", distance(next, limits), false);
        reader.read(Map.copyOf(next), limits, record -> {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            long expected = requireNonNull(next.put(partition, record.offset() + 1));
            if (range.holds(record.partition(), record.offset(), record.timestamp())) {
                run.counts().add(Kind.MARKERS, record.offset() - expected);
                survey.from.putIfAbsent(partition, record.offset());
                survey.to.put(partition, record.offset() + 1);
                survey.timestamps.accept(record.timestamp());
            }
            step.run();
        });
        if (until == null) {
            run.counts().add(Kind.MARKERS, distance(next, limits));
        }
        return survey;
    }

    long contours() {
        return timestamps.getCount();
    }

    /** The number of offsets from one position to another. */
    static long distance(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to) {
        return from.entrySet().stream()
                .mapToLong(start -> Math.max(0, to.getOrDefault(start.getKey(), 0L) - start.getValue()))
                .sum();
    }

    private static long overlap(Span span, long end) {
        return Math.max(0, Math.min(end, span.to()) - span.from());
    }
}
