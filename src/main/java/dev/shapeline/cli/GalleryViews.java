package dev.shapeline.cli;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Cluster;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code gallery} commands that only read. */
final class GalleryViews {
    private GalleryViews() {}

    @Command(name = "list", description = "List the entries.")
    static final class Entries implements Runnable {
        @Mixin
        private LiveGallery gallery;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            GalleryState state = gallery.read();
            Listing listing = new Listing(output.format(), "id", "label", "points", "holes", "mmPerUnit", "tolerance");
            for (Shape entry : state.entries()) {
                listing.add(
                        entry.id(),
                        entry.labelOrId(),
                        entry.outline().size(),
                        entry.holes().size(),
                        entry.mmPerUnit(),
                        entry.teaching().tolerance());
            }
            listing.print();
            System.err.println("Revision %d: %d entries, %s"
                    .formatted(
                            state.revision(), state.entries().size(), state.model() == null ? "no model" : "a model"));
        }
    }

    @Command(name = "export", description = "Print the entries as JSONL, which 'gallery add' and 'match' read.")
    static final class Export implements Runnable {
        @Option(names = "--model", paramLabel = "M", description = "Also write the learned model to this file.")
        private @Nullable Path model;

        @Mixin
        private LiveGallery gallery;

        @Override
        public void run() {
            GalleryState state = gallery.read();
            byte[] bytes = state.modelBytes();
            if (model != null && bytes != null) {
                OutputFile.write(model, bytes);
            } else if (model != null || bytes != null) {
                Messages.warn(
                        bytes == null ? "the gallery has no model" : "the model is left out: --model M writes it");
            }
            if (GalleryState.EMPTY.stepsTo(state).stream()
                    .anyMatch(step -> !(step instanceof GalleryEvent.Teach || step instanceof GalleryEvent.SetModel))) {
                Messages.warn(
                        "an export has the entries alone, and no recipe or camera: 'shapeline backup' saves the whole line");
            }
            // A file's name would become the label of an entry that has none.
            state.entries().forEach(entry -> Listing.line(ShapeJson.line(entry.withLabel(entry.labelOrId()))));
        }
    }

    @Command(name = "history", description = "List the changes, oldest first.")
    static final class History implements Runnable {
        @Mixin
        private ClusterOptions line;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            Listing listing = new Listing(
                    output.format(),
                    "revision",
                    "time",
                    "added",
                    "replaced",
                    "removed",
                    "modelChanged",
                    "entries",
                    "note");
            try (Cluster cluster = line.connect()) {
                GalleryClient gallery = GalleryClient.of(cluster);
                for (GalleryFold.Change change : gallery.changes(Integer.MAX_VALUE)) {
                    listing.add(
                            change.revision(),
                            change.time().truncatedTo(ChronoUnit.SECONDS).toString(),
                            change.added(),
                            change.replaced(),
                            change.removed(),
                            change.modelChanged(),
                            change.entries(),
                            change.note());
                }
                listing.print();
                gallery.doubt().ifPresent(reason -> {
                    throw new IllegalStateException(reason);
                });
            }
        }
    }
}
