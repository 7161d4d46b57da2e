package dev.shapeline.study.replay;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.client.History;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.line.settings.Settings;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A range of a line's past, as undecoded records: on its topics, or in a recording. Use it from one thread. */
public interface Archive {
    /** Takes the contours. */
    interface Sink {
        /** {@code answer} is the value of the first answer that the line gave to this record, if there is one. */
        void accept(ConsumerRecord<byte[], byte[]> contour, byte @Nullable [] answer);
    }

    /** The name of the contour topic. */
    String topic();

    /** Knows the schema of every record that has been handed over. */
    Registry registry();

    /** The settings text of the line's newest answer. */
    Optional<String> settings();

    /** The line's own settings unless others are asked for, so that a forgotten profile does not pass for a change. */
    default MatchSettings matching(Settings settings, Map<String, String> flags) {
        MatchSettings asked = settings.matching(flags);
        if (!Set.of("top").containsAll(flags.keySet())
                || !settings.under(Settings.MATCH).isEmpty()) {
            return asked;
        }
        MatchSettings line = settings().map(MatchSettings::parse).orElse(asked);
        return flags.isEmpty() ? line : line.withTop(asked.top());
    }

    /** Hands over the whole gallery log, which holds every revision that an answer of this archive names. */
    void gallery(Consumer<ConsumerRecord<byte[], byte[]>> sink);

    /** The gallery log in memory. The records that the service passes over are counted. */
    default History history(ReplayCounts counts) {
        NavigableMap<Long, ConsumerRecord<byte[], byte[]>> records = new TreeMap<>();
        gallery(record -> records.put(record.offset(), record));
        History history = new History(
                new History.Log() {
                    @Override
                    public long end() {
                        return records.isEmpty() ? 0 : records.lastKey() + 1;
                    }

                    @Override
                    public void read(long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> sink) {
                        records.subMap(from, to).values().forEach(sink);
                    }
                },
                registry());
        history.doubt();
        counts.add(ReplayCounts.Kind.UNDECODABLE_GALLERY, history.rejected());
        return history;
    }

    /**
     * Hands over the contours, each partition's in order, holding a bounded number in memory.
     *
     * @param withAnswers false if the sink has no use for answers, which saves looking for them
     */
    void contours(boolean withAnswers, Run run, Sink sink);
}
