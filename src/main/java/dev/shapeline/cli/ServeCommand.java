package dev.shapeline.cli;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.settings.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the service, on a Kafka cluster or on an embedded broker.",
        footer = "%nThe ports default to 8080, 9092 and 8081; 0 takes a free one.")
final class ServeCommand implements Runnable {
    @Option(
            names = "--embedded",
            paramLabel = "DIR",
            description = "Run a broker and a registry that keep their data in DIR.")
    private @Nullable Path embedded;

    @Mixin
    private PortOptions ports;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private MatchOptions matching;

    @Override
    public void run() {
        Settings settings = ports.over(cluster.settings());
        MatchSettings matchSettings = cluster.settings().matching(matching.given());
        try (Lifetime lifetime = new Lifetime()) {
            RunningLine line = RunningLine.start(lifetime, settings, matchSettings, embedded);
            line.announce();
            line.service().awaitEnd();
        }
    }
}
