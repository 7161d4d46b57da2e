package dev.shapeline.line.plant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.kafka.Topics;
import dev.shapeline.line.plant.gate.Freshness;
import dev.shapeline.line.plant.gate.LinkMeters;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Copies outcomes to the topic of flat records. Each is written at least once. */
final class DecisionTopic implements Feed.Reader {
    private final String topic;
    private final LinkMeters meters;
    private final Freshness freshness;
    private final EventWriter<Decision> events;
    private final Publisher publisher;

    private DecisionTopic(Cluster cluster, LinkMeters meters) {
        this.meters = meters;
        topic = cluster.topics().decisions();
        freshness = Freshness.fromNow(cluster);
        new TopicSetup(cluster).ensure(topic, Map.of());
        events = EventWriter.of(Codecs.DECISION, topic, cluster.registry());
        publisher = new Publisher(cluster);
    }

    /** Its consumer group has the topic's name. */
    static Feed feed(Cluster cluster, LinkMeters meters) {
        Topics topics = cluster.topics();
        return new Feed(
                "decisions",
                cluster,
                Freshness.outputs(topics),
                topics.decisions(),
                () -> new DecisionTopic(cluster, meters));
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> record) {
        long now = System.currentTimeMillis();
        freshness.admit(record, now).map(outcome -> outcome.decision(now)).ifPresent(decision -> {
            byte[] key = (decision.sourcePartition() + "@" + decision.sourceOffset()).getBytes(UTF_8);
            publisher.publish(new ProducerRecord<>(topic, key, events.write(decision)), "cannot write to " + topic);
            meters.sent(decision);
        });
    }

    @Override
    public boolean flush() {
        publisher.flush();
        return true;
    }

    @Override
    public void close() {
        publisher.close();
    }
}
