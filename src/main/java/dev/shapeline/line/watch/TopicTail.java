package dev.shapeline.line.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicReader;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads one of the watch's topics, and later what has been added. For one thread. */
final class TopicTail<T> implements AutoCloseable {
    private final Topic<String, T> topic;
    private final TopicReader reader;

    private final BiConsumer<String, @Nullable T> sink;
    private final Instant since;
    private @Nullable Map<TopicPartition, Long> position;

    /** {@code sink} gets each key with its event, or with null for a record without a value. */
    TopicTail(Cluster cluster, Topic<String, T> topic, Instant since, BiConsumer<String, @Nullable T> sink) {
        this.topic = topic;
        this.since = since;
        this.sink = sink;
        reader = new TopicReader(cluster, topic);
    }

    /** Reads to the present end. Throws {@link ClusterException} when the topic has become shorter. */
    void catchUp() {
        Map<TopicPartition, Long> from = position == null ? reader.at(since) : position;
        Map<TopicPartition, Long> end = reader.end();
        if (end.entrySet().stream().anyMatch(last -> last.getValue() < from.getOrDefault(last.getKey(), 0L))) {
            throw new ClusterException("the topic " + topic + " has lost records");
        }
        reader.read(from, end, record -> {
            try {
                sink.accept(
                        record.key() == null ? "" : new String(record.key(), UTF_8),
                        record.value() == null ? null : topic.read(record.value()));
            } catch (UndecodableException foreign) {
                // Not the watch's.
            }
        });
        position = end;
    }

    @Override
    public void close() {
        reader.close();
    }
}
