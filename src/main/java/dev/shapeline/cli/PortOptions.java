package dev.shapeline.cli;

import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ports that {@code serve} and {@code demo} listen on. */
final class PortOptions {
    @Option(names = "--http-port", paramLabel = "PORT", description = "The live page, probes and metrics.")
    private @Nullable Integer http;

    @Option(names = "--broker-port", paramLabel = "PORT", description = "The embedded broker.")
    private @Nullable Integer broker;

    @Option(names = "--registry-port", paramLabel = "PORT", description = "The embedded registry.")
    private @Nullable Integer registry;

    Settings over(Settings settings) {
        return settings.with(Setting.HTTP_PORT, http, ClusterOptions.FLAG)
                .with(Setting.EMBEDDED_BROKER_PORT, broker, ClusterOptions.FLAG)
                .with(Setting.EMBEDDED_REGISTRY_PORT, registry, ClusterOptions.FLAG);
    }
}
