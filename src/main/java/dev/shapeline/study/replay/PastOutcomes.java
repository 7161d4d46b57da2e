package dev.shapeline.study.replay;

import dev.shapeline.line.event.Answered;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The parts and dead letters of a range of contours, each once. It only reads, joins no group, and ends where
 * the topics ended when it was made. It remembers one bit for each contour.
 */
public final class PastOutcomes {

    /** Takes the answers in the order of their contours' times, and then the dead letters of parts that have no answer. */
    public interface Sink {
        void answer(MatchEvent event, long time);

        void deadLetter(DeadLetter letter, long time);
    }

    /**
     * What a reading passed over.
     *
     * @param expired whether a topic has deleted records that may have been in the range
     */
    public record Gaps(long repeats, long undecodable, boolean expired) {}

    private record Timed<T>(T event, long time, long sourceTime) {}

    private final Cluster cluster;
    private final Range range;
    private final Run run;
    private final Survey answers;
    private final Survey letters;
    private final Answered answered = Answered.all();
    private final LongAdder undecodable = new LongAdder();
    private long repeats;
    private boolean expired;

    public PastOutcomes(Cluster cluster, Range range, Run run) {
        this.cluster = cluster;
        this.range = range;
        this.run = run;
        answers = stretch(TopicReader.ofParts(cluster));
        letters = stretch(new TopicReader(cluster, cluster.topics().deadLetters()));
    }

    /** Call it once. */
    public Gaps read(Sink sink) {
        Topics topics = cluster.topics();
        read(
                "Answers",
                TopicReader.ofParts(cluster),
                answers,
                topics.matches(),
                (record, event) -> topics.isPart(record.topic(), event),
                MatchEvent::source,
                sink::answer);
        read(
                "Dead letters",
                new TopicReader(cluster, topics.deadLetters()),
                letters,
                topics.deadLetters(),
                (record, letter) -> !CarriedHeaders.isView(record.headers()),
                DeadLetter::source,
                sink::deadLetter);
        return new Gaps(repeats, undecodable.sum(), expired);
    }

    private <T> void read(
            String name,
            TopicReader reader,
            Survey stretch,
            Topic<?, T> events,
            BiPredicate<ConsumerRecord<byte[], byte[]>, T> counts,
            Function<T, Source> source,
            ObjLongConsumer<T> sink) {

        Range times = new Range(range.since(), range.until(), List.of());

        Runnable step = run.phases().begin(name, Survey.distance(stretch.from(), stretch.to()), false);
        try (reader;
                Batches<Timed<T>> batches = new Batches<>(run.threads(), one -> {
                    if (isWanted(source.apply(one.event), one.time, one.sourceTime)) {
                        sink.accept(one.event, one.time);
                    }
                })) {
            reader.readByTime(stretch.from(), stretch.to(), record -> {
                long time = CarriedHeaders.contourTimestamp(record);
                if (times.holds(0, 0, time)) {
                    batches.submit(
                            () -> decode(events, record, time).filter(one -> counts.test(record, one.event)),
                            record.serializedValueSize());
                }
                step.run();
            });
        }
    }

    /** To the topic's end, since an answer may lag any distance behind. That to a contour from the near future may be early. */
    private Survey stretch(TopicReader reader) {
        try (reader) {
            Instant since = range.since();
            Map<TopicPartition, Long> oldest = reader.beginning();
            (since == null ? oldest : reader.at(since))
                    .forEach((partition, first) -> expired |= first > 0 && first.equals(oldest.get(partition)));
            return new Survey(
                    since == null ? oldest : reader.at(since.minus(Survey.DISORDER.multipliedBy(2))),
                    reader.end(),
                    new LongSummaryStatistics());
        }
    }

    private <T> Optional<Timed<T>> decode(Topic<?, T> events, ConsumerRecord<byte[], byte[]> record, long time) {
        Optional<T> event = events.decode(record.value());
        undecodable.add(event.isEmpty() ? 1 : 0);
        return event.map(
                read -> new Timed<>(read, time, CarriedHeaders.sourceTimestamp(record.headers(), record.timestamp())));
    }

    private boolean isWanted(Source source, long time, long sourceTime) {
        if (!range.holds(source.partition(), source.offset(), time)) {
            return false;
        }
        boolean repeat = answered.isRepeat(source, sourceTime);
        repeats += repeat ? 1 : 0;
        return !repeat;
    }
}
