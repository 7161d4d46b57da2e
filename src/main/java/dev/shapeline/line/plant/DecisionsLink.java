package dev.shapeline.line.plant;

import dev.shapeline.line.client.Freshness;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Copies outcomes to the topic of flat records, in a consumer group of the topic's name. Each is written at least once. */
final class DecisionsLink implements Link {
    private final Feed feed;

    DecisionsLink(Cluster cluster, LinkMeters meters) {
        Topic<String, Decision> topic = cluster.topics().decisions();
        feed = new Feed("decisions", cluster, cluster.topics().outcomes(), topic.name(), () -> {
            Freshness freshness = Freshness.fromNow(cluster);
            new TopicSetup(cluster).ensure(topic, 1, Map.of());
            return new Copying(freshness, topic.register(), new Publisher(cluster), meters);
        });
    }

    @Override
    public Optional<String> trouble() {
        return feed.fault();
    }

    @Override
    public void close() {
        feed.close();
    }

    private record Copying(Freshness freshness, Topic<String, Decision> topic, Publisher publisher, LinkMeters meters)
            implements Feed.Reader {
        @Override
        public void add(ConsumerRecord<byte[], byte[]> record) {
            long now = System.currentTimeMillis();
            freshness.admit(record, now).map(outcome -> outcome.decision(now)).ifPresent(decision -> {
                String key = decision.sourcePartition() + "@" + decision.sourceOffset();
                publisher.publish(topic.record(key, decision), "cannot write to " + topic);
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
}
