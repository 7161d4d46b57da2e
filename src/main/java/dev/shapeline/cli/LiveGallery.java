package dev.shapeline.cli;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Cluster;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that reads a line's gallery, and the reading itself. */
final class LiveGallery {
    @Mixin
    private ClusterOptions line = new ClusterOptions();

    @Option(names = "--revision", paramLabel = "N", description = "The gallery as it was at this revision.")
    private @Nullable Long revision;

    ClusterOptions line() {
        return line;
    }

    /** The gallery in the order of ids, with a warning in place of each entry that the service leaves out. */
    GalleryState read() {
        try (Cluster cluster = line.connect()) {
            GalleryClient log = GalleryClient.of(cluster);
            GalleryState state = revision == null ? log.latest() : log.at(revision);
            if (log.rejected() > 0) {
                Messages.warn(log.rejected() + " records of " + cluster.topics().gallery() + " are not gallery events");
            }
            List<Shape> usable = state.entries().parallelStream()
                    .filter(LiveGallery::isUsable)
                    .sorted(Comparator.comparing(Shape::id))
                    .toList();
            return new GalleryState(
                    state.revision(), usable, state.model(), state.cameras(), state.recipes(), state.stations());
        }
    }

    private static boolean isUsable(Shape entry) {
        try {
            Silhouette.of(entry);
            return true;
        } catch (UnusableShapeException e) {
            Messages.warn("the entry " + entry.id() + " is left out: " + e.getMessage());
            return false;
        }
    }
}
