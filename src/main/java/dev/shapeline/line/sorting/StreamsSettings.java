package dev.shapeline.line.sorting;

import dev.shapeline.line.kafka.RecordLimits;
import dev.shapeline.line.kafka.Setting;
import dev.shapeline.line.kafka.Settings;
import java.util.Map;
import java.util.Properties;

/** The configuration of Kafka Streams: defaults for low latency and quick recovery, under the user's kafka.* settings. */
final class StreamsSettings {
    private StreamsSettings() {}

    static Properties of(Settings settings) {
        Properties config = new Properties();
        config.put("application.id", settings.text(Setting.TOPIC_PREFIX));
        config.put("bootstrap.servers", settings.text(Setting.BOOTSTRAP_SERVERS));
        int cores = Runtime.getRuntime().availableProcessors();
        config.put("num.stream.threads", Math.min(cores, settings.number(Setting.TOPIC_PARTITIONS)));
        config.put("linger.ms", 0);
        config.put("batch.size", 64 << 10);
        config.put("max.request.size", RecordLimits.of(settings).outputTopic());
        config.put("fetch.max.bytes", 16 << 20);
        config.put("isolation.level", "read_committed");
        // A dead instance keeps its partitions this long. Brokers allow no less by default.
        config.put("session.timeout.ms", 6_000);
        config.put("heartbeat.interval.ms", 500);
        // After a crash, at most this much is answered twice.
        config.put("commit.interval.ms", 1_000);
        Map<String, String> given = settings.under(Settings.KAFKA);
        if (settings.isOn(Setting.EXACTLY_ONCE) || "exactly_once_v2".equals(given.get("processing.guarantee"))) {
            config.put("processing.guarantee", "exactly_once_v2");
            config.remove("isolation.level");
            // Readers see an answer only at its commit, and wait behind a dead instance's open transaction.
            config.put("commit.interval.ms", 20);
            config.put("transaction.timeout.ms", 4_000);
        }
        config.putAll(given);
        return config;
    }
}
