package dev.shapeline.input;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.photo.PhotoReader;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.support.OrderedPool;
import dev.shapeline.support.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads shapes on several threads, with a progress bar.
 *
 * @param mmPerUnit the scale of every shape whose file gives none, but for a drawing that is taught
 * @param camera is named by the shapes that it must correct
 * @param view the camera of every shape that has no attribute to say so
 */
public record ShapeInput(
        ReadOptions options,
        @Nullable Double mmPerUnit,
        @Nullable CameraInput camera,
        @Nullable String view) {
    /** Whether holes count is the label's rule. If a flag on the parts could lift it, an unpierced washer would pass. */
    public static final String HOLES_COUNT =
            "--ignore-holes fills the holes in photos, but this label's holes count: leave the setting out, or teach the label again with it";

    public ShapeInput(ReadOptions options, @Nullable Double mmPerUnit, @Nullable CameraInput camera) {
        this(options, mmPerUnit, camera, null);
    }

    public ShapeInput seenBy(@Nullable String otherView) {
        return new ShapeInput(options, mmPerUnit, camera, otherView);
    }

    /** The cameras that a gallery needs for these shapes. */
    public Map<String, Camera> cameras() {
        return camera == null ? Map.of() : Map.of(camera.name(), camera.camera());
    }

    /**
     * A shape of this input, corrected now instead of in a pipeline. An entry is, so that it outlives a move of the camera.
     * Its capture still names the camera, which may be a view.
     *
     * @throws UnusableShapeException when the camera cannot correct it
     */
    public Shape corrected(Shape shape) {
        return camera != null && camera.name().equals(shape.camera())
                ? camera.camera()
                        .correct(shape)
                        .withCamera(null)
                        .withCapture(shape.capture().withCamera(camera.name()))
                : shape;
    }

    /** Whether a part was turned away for holes that this input has filled. */
    public boolean hidHoles(Shape part, Answer answer) {
        return options.photo().ignoreHoles()
                && answer.cause() == Cause.HOLES
                && part.holes().isEmpty();
    }

    public @Nullable String cameraName() {
        return camera == null ? null : camera.name();
    }

    /** With photos traced as a gallery has learned, where no flag says otherwise. */
    public ShapeInput traced(Supplier<@Nullable Tracing> learned) {
        return new ShapeInput(options.withLearned(learned), mmPerUnit, camera, view);
    }

    /** A photo of a label, for {@link #tracedToSuit}. */
    public TracingChoice.Sample sample(String label, InputFile photo) {
        return new TracingChoice.Sample(
                label,
                () -> photo.parse(file -> Optional.ofNullable(new PhotoReader(options.quiet()).trial(photo, file)))
                        .orElse(null));
    }

    /** For teaching some photos beside the entries that stay. {@code remarks} is told what was chosen. */
    public ShapeInput tracedToSuit(List<TracingChoice.Sample> photos, List<Shape> staying, Consumer<String> remarks) {
        if (photos.isEmpty() || options.photo().statesSignal()) {
            return this;
        }
        TracingChoice choice =
                TracingChoice.of(photos, options.photo().tracing(), Tracing.binding(staying, cameraName()));
        choice.remarks().forEach(remarks);
        return traced(() -> choice.tracing().withCamera(cameraName()));
    }

    public ShapeInput withoutCamera() {
        return new ShapeInput(options, mmPerUnit, null, view);
    }

    /** Finds the files now, so that a wrong name fails before any other work. */
    public ShapeFiles files(List<Path> paths) {
        return new ShapeFiles(paths, options);
    }

    /** Streams the shapes of files and folders. */
    public void each(List<Path> paths, Consumer<Shape> sink) {
        try (Progress progress = Progress.besideOutput("Reading", Progress.UNKNOWN)) {
            map(files(paths), 1, progress, (batch, shape) -> shape, sink, () -> {});
        }
    }

    /**
     * Parses shapes and runs {@code work} on them on several threads. {@code sink} gets the results in order on this
     * thread, up to the first bad input. {@code idle} is called whenever the input is a pipe that has run dry.
     */
    public <R> void map(
            ShapeFiles files,
            int threads,
            Progress progress,
            BiFunction<Batch, Shape, R> work,
            Consumer<R> sink,
            Runnable idle) {
        Consumer<List<R>> deliver = results -> {
            results.forEach(sink);
            progress.step();
        };
        try (OrderedPool<List<R>> pool = new OrderedPool<>(threads, deliver)) {
            files.read(new ShapeFiles.Sink() {
                private long batches;

                @Override
                public void accept(Batch batch) {
                    batches++;
                    double share = files.shareRead();
                    progress.expect(share > 0 ? Math.round(batches / share) : Progress.UNKNOWN);
                    pool.submit(
                            () -> batch.shapes().stream()
                                    .map(shape -> work.apply(batch, placed(batch, shape)))
                                    .toList(),
                            batch.bytes());
                }

                @Override
                public void idle() {
                    pool.drain();
                    idle.run();
                }
            });
        }
    }

    /** A shape of a batch with this input's camera or scale. */
    Shape placed(Batch batch, Shape read) {
        return scaled(tagged(
                batch, view == null ? read : read.withCapture(read.capture().or(Capture.NONE.withCamera(view)))));
    }

    private Shape tagged(Batch batch, Shape read) {
        if (camera == null) {
            return read;
        }
        Shape shape = camera.tagged(read);
        if (options.teaching()
                && read.camera() == null
                && shape.camera() != null
                && camera.camera().calibration().inMm()
                && shape.teaching().tolerance() != null) {
            options.warnings()
                    .accept(batch.place() + ": with this camera, the tolerance of " + shape.id()
                            + " counts in mm, not in pixels");
        }
        return options.teaching() ? shape : shape.seenBy(camera.name());
    }

    /** One command teaches drawings and sorts photos, and the scale of the photos is not that of the drawings. */
    private Shape scaled(Shape shape) {
        boolean drawnEntry = options.teaching() && PixelGrid.NONE.equals(shape.grid());
        return shape.mmPerUnit() == null && !drawnEntry ? shape.withMmPerUnit(mmPerUnit) : shape;
    }
}
