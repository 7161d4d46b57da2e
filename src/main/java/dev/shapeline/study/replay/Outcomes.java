package dev.shapeline.study.replay;

import dev.shapeline.line.event.Codec;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * The answers and dead letters of a range of contours, one for each contour. It only reads, joins no group, and ends where
 * the topics ended when it was made. It remembers one bit for each contour.
 */
public final class Outcomes {
    /** The offsets that share one set of bits. */
    private static final int PAGE = 1 << 16;

    /** Takes the answers in the order of their contours' times, and then the dead letters of contours that have no answer. */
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

    private record Page(int partition, long number) {}

    private record Timed<T>(T event, long time) {}

    private final Cluster cluster;
    private final Range range;
    private final Run run;
    private final Survey answers;
    private final Survey letters;
    private final Map<Page, BitSet> seen = new HashMap<>();
    private final LongAdder undecodable = new LongAdder();
    private long repeats;
    private boolean expired;

    public Outcomes(Cluster cluster, Range range, Run run) {
        this.cluster = cluster;
        this.range = range;
        this.run = run;
        answers = stretch(cluster.topics().matches());
        letters = stretch(cluster.topics().deadLetters());
    }

    /** Call it once. */
    public Gaps read(Sink sink) {
        read("Answers", answers, Codecs.MATCH, MatchEvent::source, sink::answer);
        read("Dead letters", letters, Codecs.DEAD_LETTER, DeadLetter::source, sink::deadLetter);
        return new Gaps(repeats, undecodable.sum(), expired);
    }

    private <T> void read(
            String name, Survey stretch, Codec<T> codec, Function<T, Source> source, ObjLongConsumer<T> sink) {
        EventReader<T> events = new EventReader<>(codec, cluster.registry());
        Range times = new Range(range.since(), range.until(), List.of());

        Runnable step = run.phases().begin(name, Survey.distance(stretch.from(), stretch.to()), false);
        try (TimeMerge merge = new TimeMerge(cluster);
                Batches<Timed<T>> batches = new Batches<>(run.threads(), one -> {
                    if (isWanted(source.apply(one.event), one.time)) {
                        sink.accept(one.event, one.time);
                    }
                })) {
            merge.read(stretch, record -> {
                long time = CarriedHeaders.contourTimestamp(record);
                if (times.holds(0, 0, time)) {
                    batches.submit(() -> decode(events, record.value(), time), record.serializedValueSize());
                }
                step.run();
            });
        }
    }

    /** To the topic's end, since an answer may lag any distance behind. That to a contour from the near future may be early. */
    private Survey stretch(String topic) {
        try (TopicReader reader = new TopicReader(cluster, topic)) {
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

    private <T> Optional<Timed<T>> decode(EventReader<T> events, byte[] value, long time) {
        try {
            return Optional.of(new Timed<>(events.read(value), time));
        } catch (UndecodableException e) {
            undecodable.increment();
            return Optional.empty();
        }
    }

    private boolean isWanted(Source source, long time) {
        if (!range.holds(source.partition(), source.offset(), time)) {
            return false;
        }
        BitSet page = seen.computeIfAbsent(new Page(source.partition(), source.offset() / PAGE), key -> new BitSet());
        int bit = (int) (source.offset() % PAGE);
        boolean repeat = page.get(bit);
        page.set(bit);
        repeats += repeat ? 1 : 0;
        return !repeat;
    }
}
