package dev.shapeline.cli;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that reaches Kafka. */
final class ClusterOptions {
    static final String FLAG = "flag";

    @Option(names = "--bootstrap-servers", paramLabel = "HOST:PORT", description = "Kafka (127.0.0.1:9092).")
    private @Nullable String bootstrapServers;

    @Option(names = "--schema-registry", paramLabel = "URL", description = "The registry (http://127.0.0.1:8081).")
    private @Nullable String schemaRegistry;

    @Option(names = "--topic-prefix", paramLabel = "LINE", description = "Names the line's topics (shapeline).")
    private @Nullable String topicPrefix;

    @Option(names = "--config", paramLabel = "FILE", description = "A file of settings (SHAPELINE_CONFIG).")
    private @Nullable Path config;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Any setting. May be repeated.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    /** Defaults, then the file, then the environment, then the flags. */
    Settings settings() {
        String named = System.getenv().getOrDefault("SHAPELINE_CONFIG", "");
        Path file = config == null && !named.isEmpty() ? Path.of(named) : config;
        return (file == null ? Settings.defaults() : Settings.defaults().withFile(file))
                .withEnvironment(System.getenv())
                .with(overrides, FLAG)
                .with(Setting.BOOTSTRAP_SERVERS, bootstrapServers, FLAG)
                .with(Setting.SCHEMA_REGISTRY_URL, schemaRegistry, FLAG)
                .with(Setting.TOPIC_PREFIX, topicPrefix, FLAG);
    }

    /** Connects. The caller closes the result. */
    Cluster connect() {
        return new Cluster(settings());
    }
}
