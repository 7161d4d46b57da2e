package dev.shapeline.cli;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.Watch;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.Semaphore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "watch", description = "Run a line's watch alone, for services that have watch.local=false.")
final class WatchCommand implements Runnable {
    @Mixin
    private ClusterOptions line;

    @Override
    public void run() {
        Settings settings = line.settings().with(Setting.WATCH_LOCAL, true, "watch");
        settings.requireGuards();
        try (Lifetime lifetime = new Lifetime()) {
            Cluster cluster = lifetime.start(() -> new Cluster(settings));
            cluster.partitions(cluster.topics().matches().name());
            lifetime.start(() -> new Watch(new SimpleMeterRegistry())).start(cluster);
            System.err.println("Watching the line " + cluster.topics().prefix() + " until Ctrl-C.");
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
