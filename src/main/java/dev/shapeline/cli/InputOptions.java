package dev.shapeline.cli;

import dev.shapeline.input.Batch;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.geometry.UnusableShapeException;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.support.OrderedPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that reads shapes, and the reading itself. */
final class InputOptions {
    @Option(
            names = "--mm-per-unit",
            paramLabel = "MM",
            converter = TeachingOptions.Positive.class,
            description = "Scale of every shape whose file gives none, such as mm per pixel.")
    private @Nullable Double mmPerUnit;

    @Option(names = "--background", paramLabel = "IMAGE", description = "A photo of the empty scene.")
    private @Nullable Path background;

    @Option(names = "--layer", paramLabel = "NAME", description = "Read only this layer of drawings. May be repeated.")
    private List<String> layers = new ArrayList<>();

    @Option(
            names = "--min-area",
            paramLabel = "PIXELS",
            converter = TeachingOptions.Positive.class,
            description = "In images, smaller regions are dust.")
    private @Nullable Double minArea;

    @Mixin
    private TeachingOptions teaching = new TeachingOptions();

    /** Streams the shapes of files and folders. */
    void queries(List<Path> paths, Consumer<Shape> sink) {
        queries(paths, sink, () -> {});
    }

    /** The same, with a call to {@code idle} whenever the input is a pipe that has run dry. */
    void queries(List<Path> paths, Consumer<Shape> sink, Runnable idle) {
        try (Progress progress = Progress.besideOutput("Reading", Progress.UNKNOWN)) {
            map(queryFiles(paths), 1, progress, (batch, shape) -> shape, sink, idle);
        }
    }

    /** Finds the files now, so that a wrong name fails before a gallery is taught. */
    ShapeFiles queryFiles(List<Path> paths) {
        return new ShapeFiles(paths, new ReadOptions(background, layers, minArea, false, Messages::warn));
    }

    /**
     * Parses shapes and runs {@code work} on them on several threads. {@code sink} gets the results in order on this
     * thread, up to the first bad input.
     */
    <R> void map(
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
                                    .map(shape -> work.apply(batch, scaled(shape)))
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

    /** The shapes to teach: each is usable and has a label and an id of its own. */
    List<Shape> teachable(List<Path> paths) {
        return teach(paths, Runtime.getRuntime().availableProcessors(), shape -> {
            Silhouette.of(shape);
            return shape;
        });
    }

    /** The shapes to teach, as gallery entries. */
    List<Specimen> entries(List<Path> paths, Matcher matcher) {
        return entries(paths, matcher, Runtime.getRuntime().availableProcessors());
    }

    List<Specimen> entries(List<Path> paths, Matcher matcher, int threads) {
        return teach(paths, threads, matcher::teach);
    }

    /** A shape on its way into a gallery: either an entry, or the reason why it is none. */
    private record Lesson<T>(
            String place,
            InputFile source,
            String id,
            boolean namedByFile,
            @Nullable T entry,
            String fault) {}

    private <T> List<T> teach(List<Path> paths, int threads, Function<Shape, T> derive) {
        List<T> entries = new ArrayList<>();
        Map<String, String> places = new HashMap<>();
        Map<InputFile, Integer> namedByFile = new LinkedHashMap<>();
        Consumer<Lesson<T>> collect = lesson -> {
            if (lesson.entry() == null) {
                Messages.warn("skipped " + lesson.fault());
                return;
            }
            String first = places.putIfAbsent(lesson.id(), lesson.place());
            if (first != null) {
                throw new InputException(
                        lesson.place() + ": the id \"" + lesson.id() + "\" is already taken, at " + first);
            }
            if (lesson.namedByFile()) {
                namedByFile.merge(lesson.source(), 1, Integer::sum);
            }
            entries.add(lesson.entry());
        };
        ShapeFiles files = new ShapeFiles(paths, new ReadOptions(background, layers, minArea, true, Messages::warn));
        try (Progress progress = new Progress("Teaching", Progress.UNKNOWN)) {
            map(files, threads, progress, (batch, shape) -> lesson(batch, shape, derive), collect, () -> {});
        }
        namedByFile.forEach((source, count) -> {
            if (count > 1) {
                Messages.warn(source.name() + ": " + count + " shapes are all taught as \"" + source.stem() + "\"");
            }
        });
        if (entries.isEmpty()) {
            throw new InputException(
                    paths.stream().map(Path::toString).collect(Collectors.joining(", ")) + ": no shape to teach");
        }
        return entries;
    }

    /** A camera's frame may well hold a part that is half out of view. Any other unusable shape is a mistake. */
    private <T> Lesson<T> lesson(Batch batch, Shape read, Function<Shape, T> derive) {
        InputFile source = batch.source();
        Shape shape = teaching.apply(read, source.hasYUp());
        boolean namedByFile = shape.label() == null;
        try {
            T entry = derive.apply(namedByFile ? shape.withLabel(source.stem()) : shape);
            return new Lesson<>(batch.place(), source, shape.id(), namedByFile, entry, "");
        } catch (UnusableShapeException e) {
            String which = shape.id().startsWith(batch.place()) ? shape.id() : batch.place() + " (" + shape.id() + ")";
            if (shape.frame() == null) {
                throw new InputException(which + ": cannot be taught: " + e.getMessage());
            }
            return new Lesson<>(batch.place(), source, shape.id(), false, null, which + ": " + e.getMessage());
        }
    }

    private Shape scaled(Shape shape) {
        return shape.mmPerUnit() == null ? shape.withMmPerUnit(mmPerUnit) : shape;
    }
}
