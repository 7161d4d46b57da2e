package dev.shapeline.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "settings", description = "Show the settings in effect and where each came from, with secrets masked.")
final class SettingsCommand implements Runnable {
    @Mixin
    private ClusterOptions line;

    @Mixin
    private OutputOptions output;

    @Override
    public void run() {
        Listing listing = new Listing(output.format(), "name", "value", "origin");
        line.settings().shown().forEach(shown -> listing.add(shown.name(), shown.value(), shown.origin()));
        listing.print();
    }
}
