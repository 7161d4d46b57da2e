package dev.shapeline.line.watch;

import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.BoundedConsumer;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.ResumingConsumer;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.store.KafkaRecords;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;

/** One run of the watch's topology. */
final class WatchStreams implements AutoCloseable {
    /** What is not committed by then is done again at the next start. */
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    /** Longer than a start after a crash, which waits for the dead instance's session and its transaction. */
    private static final Duration SLOW_START = Duration.ofSeconds(60);

    /** A missing right shows only at the first commit, so a trouble is not over as soon as it runs. */
    private static final Duration STEADY = Duration.ofSeconds(3);

    /** Of the user's kafka.* settings, those that tune the sorting and would break the watch's transactions. */
    private static final Pattern SORTING_ONLY = Pattern.compile(
            "(.*\\.)?(client\\.id|acks|enable\\.idempotence|retries|isolation\\.level|auto\\.offset\\.reset|transaction\\.timeout\\.ms)");

    /** Compaction waits for a segment to be full, and a start reads all that it has left. Confluent Cloud allows no less. */
    private static final String SEGMENT_BYTES = String.valueOf(50 << 20);

    private final KafkaRecords records;
    private final KafkaStreams streams;
    private volatile @Nullable Throwable fault;
    private boolean running;
    private long since = System.nanoTime();

    /** Makes the topics and registers the schemas, unless they are there. */
    WatchStreams(Cluster cluster) {
        Topics topics = cluster.topics();
        TopicSetup setup = new TopicSetup(cluster);
        Map<String, String> latestOnly = Map.of("cleanup.policy", "compact", "segment.bytes", SEGMENT_BYTES);
        setup.given();
        setup.ensure(topics.statistics(), 1, Map.of("cleanup.policy", "delete"));
        setup.ensure(topics.totals(), 1, latestOnly);
        setup.ensure(topics.unknowns(), 1, latestOnly);
        // A reader that is up to a week behind still sees each alert raised before it is cleared.
        setup.ensure(
                topics.alerts(),
                1,
                Map.of(
                        "cleanup.policy",
                        "compact",
                        "min.compaction.lag.ms",
                        String.valueOf(Duration.ofDays(7).toMillis())));

        String topicId = cluster.topicId(topics.contours())
                .orElseThrow(() -> new ClusterException("there is no topic " + topics.contours()))
                .toString();
        records = new KafkaRecords(cluster);
        streams = new KafkaStreams(
                WatchTopology.of(cluster.settings(), topics, records, topicId),
                config(cluster.settings()),
                new Clients());
        streams.setUncaughtExceptionHandler(thrown -> {
            fault = thrown;
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    }

    private static Properties config(Settings settings) {
        Properties config = new Properties();

        config.put("bootstrap.servers", settings.text(Setting.BOOTSTRAP_SERVERS));
        int replicas = settings.number(Setting.TOPIC_REPLICAS);
        config.put("replication.factor", replicas == 0 ? -1 : replicas);
        config.put("topic.segment.bytes", SEGMENT_BYTES);
        config.put(
                "topic.delete.retention.ms", String.valueOf(Duration.ofHours(1).toMillis()));
        config.put("fetch.max.bytes", 8 << 20);
        // Nobody waits for the watch, so the brokers need not wake it for every part.
        config.put("main.consumer.fetch.min.bytes", 256 << 10);
        config.put("main.consumer.fetch.max.wait.ms", 200);
        config.put("buffer.memory", 8 << 20);
        config.put("statestore.cache.max.bytes", 1 << 20);
        config.put("metadata.max.age.ms", 10_000);
        config.put("session.timeout.ms", 6_000);
        config.put("heartbeat.interval.ms", 500);
        Map<String, String> given = settings.under(Settings.KAFKA);
        given.forEach((name, value) -> {
            if (!SORTING_ONLY.matcher(name).matches()) {
                config.put(name, value);
            }
        });
        config.put("application.id", group(settings));
        config.put("num.stream.threads", 1);
        // Counts, alerts and offsets are committed together, so that a crash neither loses nor repeats any.
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("commit.interval.ms", 500);
        // A start after a crash waits this long.
        config.put("transaction.timeout.ms", 15_000);
        return config;
    }

    static String group(Settings settings) {
        return settings.group() + "-watch";
    }

    void start() {
        streams.start();
    }

    /**
     * Says that it is slow to start, or with null that it runs. While it starts, it says nothing.
     *
     * @throws ClusterException when it has failed
     */
    void check(Consumer<@Nullable String> trouble) {
        Throwable thrown = fault;
        if (thrown != null) {
            throw new ClusterException("it has failed", thrown);
        }
        KafkaStreams.State state = streams.state();
        if (!state.isRunningOrRebalancing()) {
            throw new ClusterException("Kafka Streams is in the state " + state);
        }
        if (running != (state == KafkaStreams.State.RUNNING)) {
            running = !running;
            since = System.nanoTime();
        }
        long nanos = System.nanoTime() - since;
        if (running && nanos > STEADY.toNanos()) {
            trouble.accept(null);
        } else if (!running && nanos > SLOW_START.toNanos()) {
            trouble.accept(
                    "it is still joining its group or restoring its state; it needs brokers that support transactions");
        }
    }

    @Override
    public synchronized void close() {
        // The look-ups belong to the stream thread for as long as that runs.
        if (streams.close(CloseOptions.timeout(CLOSE_TIMEOUT)
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP))) {
            records.close();
        }
    }

    private static final class Clients implements KafkaClientSupplier {
        @Override
        public Admin getAdmin(Map<String, Object> config) {
            return Admin.create(config);
        }

        @Override
        public KafkaProducer<byte[], byte[]> getProducer(Map<String, Object> config) {
            return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        }

        @Override
        public BoundedConsumer getConsumer(Map<String, Object> config) {
            return new ResumingConsumer(config, (partition, end) -> end);
        }

        @Override
        public BoundedConsumer getRestoreConsumer(Map<String, Object> config) {
            return new BoundedConsumer(config);
        }

        @Override
        public BoundedConsumer getGlobalConsumer(Map<String, Object> config) {
            return new BoundedConsumer(config);
        }
    }
}
