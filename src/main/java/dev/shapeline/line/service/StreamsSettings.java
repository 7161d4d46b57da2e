package dev.shapeline.line.service;

import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** The configuration of Kafka Streams: defaults for low latency and quick recovery, under the user's kafka.* settings. */
public final class StreamsSettings {
    private static final String TRANSACTION_TIMEOUT = "transaction.timeout.ms";
    private static final String SESSION_TIMEOUT = "session.timeout.ms";

    /** A dead instance keeps its partitions this long. Brokers allow no less by default. */
    private static final int SESSION_MS = 6_000;

    /** What a transaction may take, beside a contour's wait for the gallery. */
    private static final int TRANSACTION_MS = 4_000;

    private StreamsSettings() {}

    static String group(Settings settings) {
        return settings.group();
    }

    static boolean isTransactional(Settings settings) {
        return settings.isOn(Setting.EXACTLY_ONCE)
                || "exactly_once_v2".equals(settings.under(Settings.KAFKA).get("processing.guarantee"));
    }

    /** Whether a line without offsets goes on with the oldest unanswered contour, as it does unless the user says otherwise. */
    static boolean resumes(Settings settings) {
        return given(settings, "consumer.", "auto.offset.reset")
                .orElse("earliest")
                .equals("earliest");
    }

    static Duration sessionTimeout(Settings settings) {
        return Duration.ofMillis(given(settings, "consumer.", SESSION_TIMEOUT)
                .map(Long::parseLong)
                .orElse((long) SESSION_MS));
    }

    /** gallery.wait.ms, cut short if the user's own transaction timeout would abort the answers before it. */
    static Duration galleryWait(Settings settings) {
        long wait = settings.number(Setting.GALLERY_WAIT_MS);
        return Duration.ofMillis(given(settings, "producer.", TRANSACTION_TIMEOUT)
                .filter(timeout -> isTransactional(settings))
                .map(Long::parseLong)
                .map(timeout -> Math.min(wait, Math.max(timeout / 2, timeout - TRANSACTION_MS)))
                .orElse(wait));
    }

    private static Optional<String> given(Settings settings, String client, String name) {
        Map<String, String> given = settings.under(Settings.KAFKA);
        return Stream.of("main." + client + name, client + name, name)
                .map(given::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public static Properties of(Settings settings) {
        Properties config = new Properties();
        config.put("application.id", group(settings));
        config.put("bootstrap.servers", settings.text(Setting.BOOTSTRAP_SERVERS));
        int cores = Runtime.getRuntime().availableProcessors();
        config.put("num.stream.threads", Math.min(cores, settings.number(Setting.TOPIC_PARTITIONS)));
        // A request to the broker costs nearly as much as a decision. A line that is behind shares one among several
        // answers.
        config.put("linger.ms", 1);
        config.put("batch.size", 64 << 10);
        config.put("max.request.size", RecordLimits.of(settings).outputTopic());
        int replicas = settings.number(Setting.TOPIC_REPLICAS);
        config.put("replication.factor", replicas == 0 ? -1 : replicas);
        config.put(
                "topic.max.message.bytes",
                String.valueOf(RecordLimits.of(settings).outputTopic()));
        // Compaction waits for a segment to be full, and a start reads all that it has left of the open parts.
        config.put("topic.segment.bytes", String.valueOf(16 << 20));
        config.put(
                "topic.delete.retention.ms", String.valueOf(Duration.ofHours(1).toMillis()));
        config.put("fetch.max.bytes", 16 << 20);
        config.put("isolation.level", "read_committed");
        // Added partitions are noticed this soon.
        config.put("metadata.max.age.ms", 2_000);
        config.put("global.consumer.allow.auto.create.topics", false);
        config.put(SESSION_TIMEOUT, SESSION_MS);
        config.put("heartbeat.interval.ms", 500);
        // After a crash, at most this much is answered twice.
        config.put("commit.interval.ms", 1_000);
        if (isTransactional(settings)) {
            config.put("processing.guarantee", "exactly_once_v2");
            config.remove("isolation.level");
            // Readers see an answer only at its commit, and wait behind a dead instance's open transaction.
            config.put("commit.interval.ms", 20);
            config.put(TRANSACTION_TIMEOUT, TRANSACTION_MS + settings.number(Setting.GALLERY_WAIT_MS));
        }
        config.putAll(settings.under(Settings.KAFKA));
        return config;
    }
}
