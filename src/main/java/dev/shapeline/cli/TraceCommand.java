package dev.shapeline.cli;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "trace",
        description = "Print the shapes that files hold, as shape records. A camera lends only its photo settings.")
final class TraceCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Photos, drawings, other shape files or folders.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--overlay", paramLabel = "DIR", description = "Write each photo here with its outlines, as SVG.")
    private @Nullable Path overlay;

    /** Accepted as on every command that prints records. */
    @Option(names = "--format", description = "jsonl, the only one.")
    @SuppressWarnings("UnusedVariable")
    private Format format = Format.JSONL;

    @Mixin
    private ReadingOptions reading;

    @Mixin
    private ThreadsOption threads;

    enum Format {
        JSONL
    }

    private record Traced(InputFile source, Shape shape, String line) {}

    @Override
    public void run() {
        ShapeInput input = reading.input(false);
        ShapeFiles found = input.files(files);
        try (Progress progress = Progress.besideOutput("Tracing", Progress.UNKNOWN);
                ScenePictures scenes = overlay == null
                        ? null
                        : new ScenePictures(new OverlayFolder(overlay, files), input, Gallery.EMPTY)) {
            Consumer<Traced> emit = traced -> {
                Listing.line(traced.line());
                if (scenes != null) {
                    scenes.add(traced.source(), traced.shape(), null);
                }
            };
            input.withoutCamera()
                    .map(
                            found,
                            threads.count(),
                            progress,
                            (batch, shape) -> new Traced(batch.source(), shape, ShapeJson.line(shape)),
                            emit,
                            () -> {});
        }
    }
}
