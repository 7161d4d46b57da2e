package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Setting;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Creates a line's missing topics, and refuses existing ones on which records could be lost. It alters no topic, except to have the gallery log synced.
 */
public final class TopicSetup {
    private static final String MAX_BYTES = "max.message.bytes";
    private static final String TIMESTAMP_TYPE = "message.timestamp.type";
    private static final Map<String, String> NOT_COMPACTED = Map.of("cleanup.policy", "delete");
    private static final Map<String, String> KEPT_FOR_EVER =
            Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1");

    /** Retention and the broker's checks go by timestamps, which must not depend on a sender's clock. */
    private static final Map<String, String> BROKERS_CLOCK = Map.of(TIMESTAMP_TYPE, "LogAppendTime");

    /** The broker then has each record on its disk before it confirms it. */
    private static final ConfigEntry SYNCED = new ConfigEntry("flush.messages", "1");

    private final Cluster cluster;
    private final RecordLimits limits;

    public TopicSetup(Cluster cluster) {
        this.cluster = cluster;
        this.limits = RecordLimits.of(cluster.settings());
    }

    /** Blocks until all five topics have leaders. Throws {@link ClusterException} naming a wrong topic setting. */
    public void all() {
        Topics topics = cluster.topics();
        int partitions = cluster.settings().number(Setting.TOPIC_PARTITIONS);
        gallery();
        ensure(topics.contours().name(), partitions, NOT_COMPACTED, BROKERS_CLOCK, limits.input());
        outcomes(topics.matches().name(), partitions);
        outcomes(topics.parts().name(), partitions);
        outcomes(topics.deadLetters().name(), 1);
    }

    /** The same, for the gallery log alone. */
    public void gallery() {
        String topic = cluster.topics().gallery().name();
        Map<String, String> synced = new HashMap<>(BROKERS_CLOCK);
        synced.put(SYNCED.name(), SYNCED.value());
        Config config;
        try {
            config = ensure(topic, 1, KEPT_FOR_EVER, synced, limits.input());
        } catch (ClusterException e) {
            if (!isRefusal(e)) {
                throw e;
            }
            config = ensure(topic, 1, KEPT_FOR_EVER, BROKERS_CLOCK, limits.input());
        }
        if (!isSynced(config)) {
            sync(topic);
        }
        List<TopicPartition> partitions = cluster.partitions(topic);
        if (partitions.size() != 1) {
            throw new ClusterException("the topic " + topic + " has " + partitions.size() + " partitions, and needs 1");
        }
        long start = firstOffset(partitions);
        if (start > 0) {
            throw new ClusterException("the topic " + topic + " has lost its first " + start
                    + " records, so the gallery cannot be rebuilt: delete the topic and teach again");
        }
    }

    /** Whether a change of the gallery could be confirmed and then lost with one broker's power. */
    public boolean risksGallery() {
        String topic = cluster.topics().gallery().name();
        return !isSynced(config(topic))
                && cluster.describe(List.of(topic), cluster.patience()).values().stream()
                        .anyMatch(log -> log.partitions().get(0).replicas().size() == 1);
    }

    private static boolean isSynced(Config config) {
        ConfigEntry flush = config.get(SYNCED.name());
        return flush != null && SYNCED.value().equals(flush.value());
    }

    private void sync(String topic) {
        try {
            Cluster.get(
                    cluster.admin()
                            .incrementalAlterConfigs(Map.of(
                                    new ConfigResource(ConfigResource.Type.TOPIC, topic),
                                    List.of(new AlterConfigOp(SYNCED, AlterConfigOp.OpType.SET))))
                            .all(),
                    "cannot have " + topic + " synced");
        } catch (ClusterException e) {
            if (!isRefusal(e)) {
                throw e;
            }
            return;
        }
        // The setting takes a moment to reach the log. Some services accept it and never apply it.
        long deadline = System.nanoTime() + Cluster.PROBE.toNanos();
        while (!isSynced(config(topic)) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    /** Managed services keep this setting to themselves, and rely on their replicas. */
    private static boolean isRefusal(ClusterException e) {
        return e.isFor(PolicyViolationException.class)
                || e.isFor(InvalidConfigurationException.class)
                || e.isFor(AuthorizationException.class);
    }

    /** The same, for the topic of what parts were given. The first record of a part holds, so they need one order. */
    public void given() {
        String topic = cluster.topics().given().name();
        ensure(topic, 1, NOT_COMPACTED, Map.of(), limits.outputTopic());
        int partitions = cluster.partitions(topic).size();
        if (partitions != 1) {
            throw new ClusterException("the topic " + topic + " has " + partitions + " partitions, and needs 1");
        }
    }

    /** Creates a topic for further outputs of the line, unless it exists. */
    public void ensure(Topic<?, ?> topic, int partitions, Map<String, String> ifNew) {
        ensure(topic.name(), partitions, Map.of(), ifNew, limits.outputTopic());
    }

    /** Which timestamps an output on this topic may have. */
    public TimestampWindow window(Topic<?, ?> topic) {
        return TimestampWindow.of(config(topic.name()));
    }

    /** Whether a topic keeps the timestamps that senders give, so that a wrong clock can lose records. */
    public boolean trustsSendersClocks(String topic) {
        ConfigEntry type = config(topic).get(TIMESTAMP_TYPE);
        return type != null && "CreateTime".equals(type.value());
    }

    private Config config(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return onceKnown(() -> requireNonNull(Cluster.get(
                        cluster.admin().describeConfigs(List.of(resource)).all(),
                        "cannot read the settings of " + topic)
                .get(resource)));
    }

    private Config ensure(
            String topic, int partitions, Map<String, String> required, Map<String, String> ifNew, int maxBytes) {
        if (!cluster.topicNames().contains(topic)) {
            Map<String, String> config = new HashMap<>(required);
            config.putAll(ifNew);
            config.put(MAX_BYTES, String.valueOf(maxBytes));
            create(topic, partitions, config);
        }
        Config actual = config(topic);
        new TreeMap<>(required).forEach((name, needed) -> {
            if (actual.get(name) != null && !needed.equals(actual.get(name).value())) {
                throw wrong(topic, name, actual, needed);
            }
        });
        return actual;
    }

    private void create(String topic, int partitions, Map<String, String> config) {
        short replicas = (short) cluster.settings().number(Setting.TOPIC_REPLICAS);
        NewTopic wanted = new NewTopic(
                topic, Optional.of(partitions), Optional.of(replicas).filter(n -> n > 0));
        try {
            Cluster.get(
                    cluster.admin()
                            .createTopics(List.of(wanted.configs(config)))
                            .all(),
                    "cannot create " + topic);
        } catch (ClusterException e) {
            // Another instance may be starting at the same moment.
            if (!e.isFor(TopicExistsException.class)) {
                throw e;
            }
        }
        onceKnown(() -> firstOffset(cluster.partitions(topic)));
    }

    private long firstOffset(List<TopicPartition> partitions) {
        return Collections.max(cluster.offsets(partitions, OffsetSpec.earliest(), cluster.patience())
                .values());
    }

    /** A new topic takes a moment to become known to every broker. */
    private <T> T onceKnown(Supplier<T> question) {
        long deadline = System.nanoTime() + cluster.timeout().toNanos();
        while (true) {
            try {
                return question.get();
            } catch (ClusterException e) {
                boolean unknown = e.getCause() == null || e.isFor(UnknownTopicOrPartitionException.class);
                if (!unknown || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
        }
    }

    private void outcomes(String topic, int partitions) {
        Config actual = ensure(topic, partitions, NOT_COMPACTED, Map.of(), limits.outputTopic());
        if (actual.get(MAX_BYTES) != null
                && Integer.parseInt(actual.get(MAX_BYTES).value()) < limits.outputTopic()) {
            throw wrong(topic, MAX_BYTES, actual, "at least " + limits.outputTopic() + ", or a lower record.max.bytes");
        }
    }

    private static ClusterException wrong(String topic, String name, Config actual, String needed) {
        return new ClusterException(
                "the topic " + topic + " has " + name + "=" + actual.get(name).value() + ", and needs " + needed);
    }
}
