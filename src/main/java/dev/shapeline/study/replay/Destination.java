package dev.shapeline.study.replay;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;

/** A topic for replayed answers. It is never one that a line uses, where a diverter would act on them. */
public final class Destination implements AutoCloseable {
    private final Topic<byte[], MatchEvent> topic;
    private final Publisher publisher;

    /**
     * Creates the topic if it is missing.
     *
     * @throws IllegalArgumentException when it belongs to this line, or to another one that has a gallery on the cluster
     */
    public Destination(Cluster cluster, String name) {
        Set<String> existing = cluster.topicNames();
        String galleryEnding = new Topics("", cluster.registry()).gallery().name();
        Stream<Topics> others = existing.stream()
                .filter(one -> one.endsWith(galleryEnding))
                .map(one -> new Topics(one.substring(0, one.length() - galleryEnding.length()), cluster.registry()));
        Stream.concat(Stream.of(cluster.topics()), others).forEach(line -> {
            if (line.all().contains(name)) {
                throw new IllegalArgumentException(
                        name + " is a live topic of the line " + line.prefix() + ": name another one");
            }
        });
        topic = new Topic<>(name, Serdes.ByteArray(), Codecs.MATCH, cluster.registry());
        if (!existing.contains(name)) {
            new TopicSetup(cluster).ensure(topic, cluster.settings().number(Setting.TOPIC_PARTITIONS), Map.of());
        }
        topic.register();
        publisher = new Publisher(cluster);
    }

    /** The record for an answer, with its contour's key and headers. Any thread may call it. */
    public ProducerRecord<byte[], byte[]> encode(Replayed replayed) {
        ConsumerRecord<byte[], byte[]> contour = replayed.stored();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                topic.name(),
                null,
                contour.key(),
                topic.write(replayed.event()),
                List.of(contour.headers().toArray()));
        CarriedHeaders.forOutput(record.headers());
        return record;
    }

    /** Starts the write. A failure is thrown by this call or a later one. */
    public void send(ProducerRecord<byte[], byte[]> record) {
        publisher.publish(record, "cannot write to " + topic);
    }

    /** Blocks until the broker has everything. */
    public void flush() {
        publisher.flush();
    }

    @Override
    public void close() {
        publisher.close();
    }
}
