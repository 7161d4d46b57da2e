package dev.shapeline.cli;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.LineMatching;
import dev.shapeline.line.event.Backup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.support.TerminalText;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Save all that decides a bin in one file, while the line runs.")
final class BackupCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "It is replaced only by a backup that is whole.")
    private Path file = Path.of("");

    @Mixin
    private ClusterOptions line;

    @Override
    public void run() {
        try (Cluster cluster = line.connect()) {
            GalleryState gallery = GalleryClient.of(cluster).latest();
            if (gallery.isEmpty()) {
                throw new IllegalArgumentException("nothing is taught on the line \""
                        + cluster.topics().prefix() + "\", so no backup was written");
            }
            new Backup(gallery, LineMatching.of(cluster).text()).write(file);
            Listing.line(TerminalText.line(
                    "Saved revision " + gallery.revision() + " to " + file + ": " + contents(gallery)));
        }
    }

    static String contents(GalleryState gallery) {
        return GalleryPublisher.entries(gallery.entries().size()) + ", with all else that decides a bin";
    }
}
