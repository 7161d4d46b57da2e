package dev.shapeline.input;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.geometry.UnusableShapeException;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.support.OrderedPool;
import dev.shapeline.support.Progress;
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

/**
 * Reads the shapes to teach: each is usable, and has a label and an id of its own.
 *
 * @param overrides what the user has said of every shape, beside its file
 */
public record GalleryInput(ShapeInput input, BiFunction<InputFile, Shape, Shape> overrides, int threads) {

    /** A shape on its way into a gallery: either an entry, or the reason why it is none. */
    private record Outcome<T>(
            Batch batch,
            String id,
            boolean namedByFile,
            @Nullable T entry,
            String fault) {}

    public GalleryInput on(int otherThreads) {
        return new GalleryInput(input, overrides, otherThreads);
    }

    public List<Shape> shapes(List<Path> paths) {
        return read(paths, shape -> {
            Silhouette.of(shape);
            return shape;
        });
    }

    public List<Specimen> entries(List<Path> paths, Pipeline pipeline) {
        return read(paths, pipeline::teach);
    }

    /** A pipeline that has been taught the files. */
    public Pipeline teach(List<Path> paths, MatchSettings settings, @Nullable Model model) {
        Pipeline empty = new Pipeline(settings);
        Gallery gallery = new Gallery(entries(paths, empty), model);
        return OrderedPool.confine(threads, () -> empty.with(gallery));
    }

    private <T> List<T> read(List<Path> paths, Function<Shape, T> derive) {
        Consumer<String> warnings = input.options().warnings();
        List<T> entries = new ArrayList<>();
        Map<String, String> places = new HashMap<>();
        Map<InputFile, Integer> namedByFile = new LinkedHashMap<>();
        Consumer<Outcome<T>> collect = outcome -> {
            if (outcome.entry() == null) {
                warnings.accept("skipped " + outcome.fault());
                return;
            }
            String first = places.putIfAbsent(outcome.id(), outcome.batch().place());
            if (first != null) {
                throw new InputException(
                        outcome.batch().place() + ": the id \"" + outcome.id() + "\" is already taken, at " + first);
            }
            if (outcome.namedByFile()) {
                namedByFile.merge(outcome.batch().source(), 1, Integer::sum);
            }
            entries.add(outcome.entry());
        };
        ShapeFiles files = input.files(paths);
        try (Progress progress = new Progress("Teaching", Progress.UNKNOWN)) {
            input.map(files, threads, progress, (batch, shape) -> outcome(batch, shape, derive), collect, () -> {});
        }
        namedByFile.forEach((file, count) -> {
            if (count > 1) {
                warnings.accept(file.name() + ": " + count + " shapes are all taught as \"" + file.stem() + "\"");
            }
        });
        if (entries.isEmpty()) {
            throw new InputException(
                    paths.stream().map(Path::toString).collect(Collectors.joining(", ")) + ": no shape to teach");
        }
        return entries;
    }

    /** A camera's frame may well hold a part that is half out of view. Any other unusable shape is a mistake. */
    private <T> Outcome<T> outcome(Batch batch, Shape read, Function<Shape, T> derive) {
        Shape shape = overrides.apply(batch.source(), read);
        boolean namedByFile = shape.label() == null;
        try {
            T entry = derive.apply(namedByFile ? shape.withLabel(batch.source().stem()) : shape);
            return new Outcome<>(batch, shape.id(), namedByFile, entry, "");
        } catch (UnusableShapeException e) {
            String which = shape.id().startsWith(batch.place()) ? shape.id() : batch.place() + " (" + shape.id() + ")";
            if (shape.frame() == null) {
                throw new InputException(which + ": cannot be taught: " + e.getMessage());
            }
            return new Outcome<>(batch, shape.id(), false, null, which + ": " + e.getMessage());
        }
    }
}
