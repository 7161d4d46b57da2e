package dev.shapeline.study.replay;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.Topics;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A topic for replayed answers. It is never one that a line uses, where a diverter would act on them. */
public final class Destination implements AutoCloseable {
    private final String topic;
    private final EventWriter<MatchEvent> events;
    private final Publisher publisher;

    /**
     * Creates the topic if it is missing.
     *
     * @throws IllegalArgumentException when it belongs to this line, or to another one that has a gallery on the cluster
     */
    public Destination(Cluster cluster, String topic) {
        this.topic = topic;
        Set<String> existing = Cluster.get(cluster.admin().listTopics().names(), "cannot list topics");
        String galleryEnding = new Topics("").gallery();
        Stream<Topics> others = existing.stream()
                .filter(name -> name.endsWith(galleryEnding))
                .map(name -> new Topics(name.substring(0, name.length() - galleryEnding.length())));
        Stream.concat(Stream.of(cluster.topics()), others).forEach(line -> {
            if (line.all().contains(topic)) {
                throw new IllegalArgumentException(
                        topic + " is a live topic of the line " + line.prefix() + ": name another one");
            }
        });
        if (!existing.contains(topic)) {
            short replicas = (short) cluster.settings().number(Setting.TOPIC_REPLICAS);
            int maxBytes = RecordLimits.of(cluster.settings()).outputTopic();
            NewTopic wanted = new NewTopic(
                            topic,
                            Optional.of(cluster.settings().number(Setting.TOPIC_PARTITIONS)),
                            Optional.of(replicas).filter(count -> count > 0))
                    .configs(Map.of("max.message.bytes", String.valueOf(maxBytes)));
            Cluster.get(cluster.admin().createTopics(List.of(wanted)).all(), "cannot create " + topic);
        }
        events = EventWriter.of(Codecs.MATCH, topic, cluster.registry());
        publisher = new Publisher(cluster);
    }

    /** The record for an answer, with its contour's key and headers. Any thread may call it. */
    public ProducerRecord<byte[], byte[]> encode(Replayed replayed) {
        ConsumerRecord<byte[], byte[]> contour = replayed.stored();
        return CarriedHeaders.output(
                new ProducerRecord<>(topic, null, contour.key(), events.write(replayed.event()), contour.headers()));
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
