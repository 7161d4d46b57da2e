package dev.shapeline.cli;

import dev.shapeline.line.event.Alert;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.watch.WatchOutputs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "alerts", description = "List drift, jumps in rejects and silent cameras, oldest first.")
final class AlertsCommand implements Runnable {
    @Option(names = "--active", description = "Only those that have not been cleared.")
    private boolean active;

    @Mixin
    private ClusterOptions line;

    @Mixin
    private OutputOptions output;

    @Override
    public void run() {
        Listing listing = new Listing(output.format(), "raised", "cleared", "kind", "id", "message");
        try (Cluster cluster = line.connect()) {
            for (Alert alert : WatchOutputs.alertsOf(cluster, Messages::warn)) {
                if (alert.active() || !active) {
                    listing.addWhole(
                            alert.flat(),
                            alert.raisedAt(),
                            alert.clearedAt(),
                            alert.kind(),
                            alert.id(),
                            alert.message());
                }
            }
        }
        listing.print();
    }
}
