package dev.shapeline.line.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.line.registry.RegistryClient;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The broker and registry of one line, and the maker of its Kafka clients. Safe to share between threads. */
public final class Cluster implements AutoCloseable {
    /** How long a question may take that is asked again and again, to tell whether the brokers are there. */
    static final Duration PROBE = Duration.ofSeconds(3);

    /** A client that lives as long as its connection. */
    public interface Shared {
        void close();
    }

    private final Settings settings;
    private final Topics topics;
    private final Admin admin;
    private final Map<Class<?>, Shared> shared = new ConcurrentHashMap<>();

    /**
     * Connects.
     *
     * @throws ClusterException when no broker answers within connect.timeout.ms, or one refuses the credentials
     */
    public Cluster(Settings settings) {
        this.settings = settings;
        topics = new Topics(settings.text(Setting.TOPIC_PREFIX), registryClient(settings));
        String unreachable = "cannot reach Kafka at " + settings.text(Setting.BOOTSTRAP_SERVERS);
        try {
            admin = Admin.create(clientConfig("admin.", Map.of()));
        } catch (KafkaException e) {
            throw new ClusterException(unreachable, e);
        }
        try {
            DescribeClusterOptions patience =
                    new DescribeClusterOptions().timeoutMs((int) timeout().toMillis());
            get(admin.describeCluster(patience).clusterId(), unreachable);
        } catch (ClusterException e) {
            close();
            throw e;
        }
    }

    public Settings settings() {
        return settings;
    }

    public Topics topics() {
        return topics;
    }

    public Registry registry() {
        return topics.registry();
    }

    public Admin admin() {
        return admin;
    }

    /** The one client of a kind that all users of this connection share. It is made on first use, and closed with the connection. */
    public <T extends Shared> T shared(Class<T> kind, Function<Cluster, T> make) {
        return kind.cast(shared.computeIfAbsent(kind, any -> make.apply(this)));
    }

    /** What tells a topic from an earlier one of its name. Empty when there is none. */
    public Optional<Uuid> topicId(Topic<?, ?> topic) {
        return describe(List.of(topic.name()), patience()).values().stream()
                .map(TopicDescription::topicId)
                .findAny();
    }

    /** A producer that keeps order and writes no duplicates. The caller closes it. */
    public KafkaProducer<byte[], byte[]> producer() {
        return producer(Map.of());
    }

    /** The same for contours, which it compresses: in whole pixels, a point then takes 2 bytes and not 18. */
    public KafkaProducer<byte[], byte[]> contourProducer() {
        // The quickest level also packs outlines best.
        return producer(Map.of("compression.type", "zstd", "compression.zstd.level", 1));
    }

    private KafkaProducer<byte[], byte[]> producer(Map<String, Object> packing) {
        Map<String, Object> defaults = new HashMap<>(packing);
        defaults.put("linger.ms", 0);
        defaults.put("batch.size", 64 << 10);
        defaults.put("max.request.size", RecordLimits.of(settings).input());
        defaults.put("max.block.ms", patience().toMillis());
        Map<String, Object> config = clientConfig("producer.", defaults);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** A consumer of committed records that joins no group. The caller closes it. */
    public BoundedConsumer consumer() {
        return consumer(Map.of());
    }

    /** The same with settings that the user's do not override, such as a group. */
    BoundedConsumer consumer(Map<String, Object> fixed) {
        Map<String, Object> config = clientConfig(
                "consumer.",
                Map.of(
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "allow.auto.create.topics",
                        false,
                        "fetch.max.bytes",
                        16 << 20,
                        // The system's own size, which grows with the need: Kafka's 64 kB holds up the reading of a
                        // long log.
                        "receive.buffer.bytes",
                        -1,
                        // Closing a consumer waits for its last fetch.
                        "fetch.max.wait.ms",
                        100));
        config.keySet().removeAll(Set.of("group.id", "group.instance.id", "group.protocol"));
        config.putAll(fixed);
        return new BoundedConsumer(config);
    }

    /** The names of all topics that this client may see. */
    public Set<String> topicNames() {
        return get(admin.listTopics().names(), "cannot list topics");
    }

    /**
     * The partitions of a topic.
     *
     * @throws ClusterException when it does not exist
     */
    public List<TopicPartition> partitions(String topic) {
        if (!topicNames().contains(topic)) {
            throw new ClusterException("there is no topic " + topic + " at " + settings.text(Setting.BOOTSTRAP_SERVERS)
                    + ": start the service first, or check the topic prefix");
        }
        TopicDescription description =
                requireNonNull(get(admin.describeTopics(List.of(topic)).allTopicNames(), "cannot describe " + topic)
                        .get(topic));
        return description.partitions().stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }

    /**
     * Those of some topics that exist, by name.
     *
     * @throws ClusterException when the brokers do not say in time
     */
    Map<String, TopicDescription> describe(List<String> topics, Duration limit) {
        Map<String, TopicDescription> found = new HashMap<>();
        admin.describeTopics(topics, new DescribeTopicsOptions().timeoutMs((int) limit.toMillis()))
                .topicNameValues()
                .forEach((topic, description) -> {
                    try {
                        found.put(topic, get(description, "Kafka does not answer"));
                    } catch (ClusterException e) {
                        if (!e.isFor(UnknownTopicOrPartitionException.class)) {
                            throw e;
                        }
                    }
                });
        return found;
    }

    /** The members of a consumer group, which need not exist. */
    public Collection<MemberDescription> members(String group) {
        try {
            DescribeConsumerGroupsOptions options = new DescribeConsumerGroupsOptions()
                    .timeoutMs((int) patience().toMillis());
            return requireNonNull(get(
                                    admin.describeConsumerGroups(List.of(group), options)
                                            .all(),
                                    "cannot describe the group " + group)
                            .get(group))
                    .members();
        } catch (ClusterException e) {
            if (e.isFor(GroupIdNotFoundException.class)) {
                return List.of();
            }
            throw e;
        }
    }

    /** The offset that the next record of each partition of a topic will have. */
    public Map<TopicPartition, Long> ends(String topic) {
        return offsets(partitions(topic), OffsetSpec.latest(), patience());
    }

    /** Asks the leader of each partition, and so waits until each has one. */
    Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which, Duration limit) {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        partitions.forEach(partition -> asked.put(partition, which));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        get(
                        admin.listOffsets(asked, new ListOffsetsOptions().timeoutMs((int) limit.toMillis()))
                                .all(),
                        "no leader answers for " + partitions)
                .forEach((partition, result) -> offsets.put(partition, result.offset()));
        return offsets;
    }

    /** How long brokers that have been reached may take over a question. */
    public Duration patience() {
        return timeout().multipliedBy(3);
    }

    Duration timeout() {
        return settings.millis(Setting.CONNECT_TIMEOUT_MS);
    }

    /** Waits for a result. A failure becomes a {@link ClusterException} that starts with {@code what}. */
    public static <T> T get(Future<T> future, String what) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw new ClusterException(what, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException(what, e);
        }
    }

    /** Our defaults, then kafka.NAME, then kafka.KIND.NAME, as Kafka Streams reads them too. */
    private Map<String, Object> clientConfig(String kind, Map<String, Object> defaults) {
        Map<String, Object> config = new HashMap<>(defaults);
        config.put("bootstrap.servers", settings.text(Setting.BOOTSTRAP_SERVERS));
        config.put("enable.metrics.push", false);
        config.putAll(settings.under(Settings.KAFKA));
        config.putAll(settings.under(Settings.KAFKA + kind));
        return config;
    }

    /** It does not connect before it is used. */
    public static Registry registryClient(Settings settings) {
        String basic = settings.text(Setting.BASIC_AUTH_USER_INFO);
        String bearer = settings.text(Setting.BEARER_AUTH_TOKEN);
        if (!basic.isEmpty() && !bearer.isEmpty()) {
            throw new IllegalArgumentException("set basic.auth.user.info or bearer.auth.token, not both");
        }
        String authorization = bearer.isEmpty() ? null : "Bearer " + bearer;
        if (!basic.isEmpty()) {
            authorization = "Basic " + Base64.getEncoder().encodeToString(basic.getBytes(UTF_8));
        }
        return new RegistryClient(
                List.of(settings.text(Setting.SCHEMA_REGISTRY_URL).split("\\s*,\\s*", -1)),
                authorization,
                settings.isOn(Setting.AUTO_REGISTER_SCHEMAS),
                TlsStores.under(settings, Settings.REGISTRY_TLS)
                        .map(TlsStores::context)
                        .orElse(null));
    }

    @Override
    public void close() {
        shared.values().forEach(Shared::close);
        admin.close(Duration.ZERO);
    }
}
