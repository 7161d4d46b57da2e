package dev.shapeline.study.replay;

import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * The match topic as it stood when this was made. An answer carries its contour's timestamp, which narrows the search,
 * unless the topic has the broker stamp its records.
 */
final class RecordedAnswers {
    /** Enough offsets to get past the transaction markers at the end of a partition. */
    private static final int TAIL = 32;

    private final Cluster cluster;
    private final Topic<byte[], MatchEvent> events;
    private final Map<TopicPartition, Long> ends;
    private boolean restamped;
    private long newest = Long.MIN_VALUE;
    private @Nullable String settings;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Found(Source source, long time, byte[] value) {}

    RecordedAnswers(Cluster cluster) {
        this.cluster = cluster;
        events = cluster.topics().matches();
        try (TopicReader reader = reader()) {
            ends = reader.end();
            reader.readBack(
                    TAIL,
                    1,
                    record -> {
                        restamped |= record.timestampType() == TimestampType.LOG_APPEND_TIME;
                        if (record.timestamp() >= newest) {
                            events.decode(record.value()).ifPresent(event -> {
                                newest = record.timestamp();
                                settings = event.settings();
                            });
                        }
                    },
                    () -> true);
        }
    }

    /** Those of the newest answer. */
    Optional<String> settings() {
        return Optional.ofNullable(settings);
    }

    /** Shelves the first answer to each contour of a survey, and counts the later ones. */
    void collect(Survey survey, AnswerFile shelf, Run run) {
        long first = survey.timestamps().getMin();
        long last = survey.timestamps().getMax();
        try (TopicReader reader = reader()) {
            if (restamped || first < 0) {
                scan(reader, reader.beginning(), ends, timestamp -> true, shelf, run);
                return;
            }
            LongPredicate inRange = timestamp -> timestamp >= first && timestamp <= last;
            Map<TopicPartition, Long> likely =
                    new HashMap<>(reader.at(Instant.ofEpochMilli(last).plus(Survey.DISORDER)));
            likely.replaceAll((partition, offset) -> Math.min(offset, ends.getOrDefault(partition, 0L)));
            Map<TopicPartition, Long> start = reader.at(Instant.ofEpochMilli(first));
            scan(reader, start, likely, inRange, shelf, run);
            if (shelf.size() < survey.contours()) {
                // One partition's answers may lag any distance behind those of the others.
                scan(reader, likely, ends, inRange, shelf, run);
                // The answer to a contour from the near future may bear the time at which it was written.
                scan(
                        reader,
                        reader.at(Instant.ofEpochMilli(first).minus(Survey.DISORDER.multipliedBy(2))),
                        start,
                        inRange,
                        shelf,
                        run);
            }
        }
    }

    private void scan(
            TopicReader reader,
            Map<TopicPartition, Long> from,
            Map<TopicPartition, Long> to,
            LongPredicate inRange,
            AnswerFile shelf,
            Run run) {
        Runnable step = run.phases().begin("Finding answers", Survey.distance(from, to), false);
        try (Batches<Found> batches = new Batches<>(run.threads(), found -> {
            if (!shelf.put(found.source().partition(), found.source().offset(), found.time(), found.value())) {
                run.counts().add(Kind.DUPLICATE_ANSWERS, 1);
            }
        })) {
            reader.read(from, to, record -> {
                if (inRange.test(CarriedHeaders.contourTimestamp(record))) {
                    batches.submit(() -> locate(record, shelf, run.counts()), record.serializedValueSize());
                }
                step.run();
            });
        }
    }

    private Optional<Found> locate(ConsumerRecord<byte[], byte[]> record, AnswerFile shelf, ReplayCounts counts) {
        Optional<MatchEvent> event = events.decode(record.value());
        if (event.isEmpty()) {
            counts.add(Kind.UNDECODABLE_ANSWERS, 1);
        }
        long time = record.timestampType() == TimestampType.LOG_APPEND_TIME
                ? AnswerFile.ANY_TIME
                : CarriedHeaders.contourTimestamp(record);
        return event.map(MatchEvent::source)
                .filter(source ->
                        source.topic().equals(cluster.topics().contours().name())
                                && shelf.covers(source.partition(), source.offset()))
                .map(source -> new Found(source, time, record.value()));
    }

    private TopicReader reader() {
        return new TopicReader(cluster, cluster.topics().matches());
    }
}
