package dev.shapeline.line.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What past parts were really given. A line that has no such topic has recorded nothing. */
public final class GivenHistory {
    /** How far a service's clock may be behind that of the broker, which stamped the contours. */
    private static final Duration SKEW = Duration.ofMinutes(1);

    private static final int SPAN = 5_000;

    private final Cluster cluster;
    private final Topic<String, Given> topic;

    public GivenHistory(Cluster cluster) {
        this.cluster = cluster;
        topic = cluster.topics().given();
    }

    /** Hands over the records of the parts that were sent from a time on, and some earlier ones. A part's first holds. */
    public void read(Instant since, Consumer<Given> sink) {
        if (cluster.topicNames().contains(topic.name())) {
            try (TopicReader reader = new TopicReader(cluster, topic)) {
                reader.read(
                        reader.at(since.minus(SKEW)),
                        reader.end(),
                        record -> topic.decode(record.value()).ifPresent(sink));
            }
        }
    }

    /** Those of some parts that were sent from a time on, as far as they are found within {@code patience}. */
    public Map<Given.Key, Given> find(Set<Given.Key> parts, Instant since, Duration patience) {
        Map<Given.Key, Given> found = new HashMap<>();
        if (parts.isEmpty() || !cluster.topicNames().contains(topic.name())) {
            return found;
        }
        long began = System.nanoTime();
        Set<String> places = parts.stream().map(Given.Key::place).collect(Collectors.toSet());
        Map<Given.Key, Long> offsets = new HashMap<>();
        LongSummaryStatistics times = new LongSummaryStatistics();
        try (TopicReader reader = new TopicReader(cluster, topic)) {
            reader.readBack(
                    SPAN,
                    1,
                    record -> {
                        times.accept(record.timestamp());
                        if (record.key() != null && places.contains(new String(record.key(), UTF_8))) {
                            topic.decode(record.value())
                                    .filter(part -> parts.contains(part.key()))
                                    .filter(part ->
                                            offsets.merge(part.key(), record.offset(), Math::min) == record.offset())
                                    .ifPresent(part -> found.put(part.key(), part));
                        }
                    },
                    () -> times.getMin() < since.minus(SKEW).toEpochMilli()
                            || Duration.ofNanos(System.nanoTime() - began).compareTo(patience) >= 0);
        }
        return found;
    }
}
