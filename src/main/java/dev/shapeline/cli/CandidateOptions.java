package dev.shapeline.cli;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.study.replay.GalleryHistory;
import dev.shapeline.study.replay.Judge;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a published gallery, and try changes on it that are not published. */
final class CandidateOptions {
    @Option(names = "--revision", paramLabel = "N", description = "Replay with this revision (the newest).")
    private @Nullable Long revision;

    @Option(names = "--add", paramLabel = "G", description = "Replay as if G had been taught. May be repeated.")
    private List<Path> added = new ArrayList<>();

    @Option(
            names = "--remove",
            paramLabel = "ID_OR_LABEL",
            description = "Replay as if this had been removed, before any --add. May be repeated.")
    private List<String> removed = new ArrayList<>();

    /**
     * The gallery to replay with.
     *
     * @param files when there are any, they stand in for the published entries and model
     */
    GalleryState state(Supplier<GalleryHistory> log, List<Path> files, @Nullable Model model, InputOptions input) {
        if (revision != null && !files.isEmpty()) {
            throw new IllegalArgumentException("give --gallery or --revision, not both");
        }
        GalleryState base = !files.isEmpty()
                ? new GalleryState(Judge.UNPUBLISHED, input.teachable(files), null)
                : revision == null ? log.get().latest() : log.get().at(revision);
        if (added.isEmpty() && removed.isEmpty() && model == null) {
            return base;
        }
        Map<String, Shape> entries = new LinkedHashMap<>();
        base.entries().forEach(entry -> entries.put(entry.id(), entry));
        for (String name : removed) {
            List<Shape> named = base.entries().stream()
                    .filter(entry ->
                            entry.id().equals(name) || entry.labelOrId().equals(name))
                    .toList();
            if (named.isEmpty()) {
                throw new IllegalArgumentException("--remove: the gallery has no entry or label " + name);
            }
            named.forEach(entry -> entries.remove(entry.id()));
        }
        if (!added.isEmpty()) {
            input.teachable(added).forEach(entry -> entries.put(entry.id(), entry));
        }
        return new GalleryState(
                Judge.UNPUBLISHED,
                List.copyOf(entries.values()),
                model == null ? base.model() : ByteBuffer.wrap(ModelFormat.toBytes(model)));
    }
}
