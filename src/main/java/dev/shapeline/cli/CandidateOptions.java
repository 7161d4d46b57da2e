package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.input.CameraInput;
import dev.shapeline.study.replay.CandidateGallery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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

    /** {@code files}, when there are any, stand in for the published gallery. */
    CandidateGallery gallery(List<Path> files, @Nullable Model model, InputOptions input) {
        if (revision != null && !files.isEmpty()) {
            throw new IllegalArgumentException("give --gallery or --revision, not both");
        }
        CameraInput camera = input.camera().chosen();
        Stream<@Nullable Plan> plans = Stream.of(
                camera == null ? null : GalleryPlans.camera(camera.name(), camera.camera()),
                files.isEmpty() ? null : input.gallery().lesson("", files),
                removed.isEmpty() ? null : GalleryPlans.remove(removed, false),
                added.isEmpty() ? null : input.gallery().lesson("", added),
                model == null ? null : GalleryPlans.model(model, ""));
        return new CandidateGallery(
                revision, !files.isEmpty(), plans.filter(Objects::nonNull).toList());
    }
}
