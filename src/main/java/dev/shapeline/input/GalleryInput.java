package dev.shapeline.input;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.rigid.SampleReview;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.support.OrderedPool;
import dev.shapeline.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the shapes to teach: each is usable, and has a label and an id of its own.
 *
 * @param user what the user has said beside the files
 */
public record GalleryInput(ShapeInput input, Wishes user, int threads) {
    private static final int MOST_WARNINGS = 10;

    /** What the user has said of the shapes to teach. */
    public interface Wishes {
        /** Applies what holds for every shape. */
        Shape toEvery(Shape shape);

        /** Applies the places, which are in the coordinates of a label's first sample. */
        Shape toFirst(InputFile file, Shape shape);

        /** Is shown what will be taught. */
        void show(List<Shape> taught);
    }

    /** A shape on its way into a gallery: either an entry, or the reason why it is none. */
    private record Outcome<T>(
            Batch batch,
            Shape raw,
            Shape shape,
            boolean namedByFile,
            @Nullable T entry,
            String fault) {}

    public GalleryInput on(int otherThreads) {
        return new GalleryInput(input, user, otherThreads);
    }

    public List<Shape> shapes(List<Path> paths) {
        List<Shape> shapes = read(paths, shape -> {
            Pipeline.teachable(shape);
            return shape;
        });
        review(shapes);
        return shapes;
    }

    public List<Specimen> entries(List<Path> paths, Pipeline pipeline) {
        return read(paths, pipeline::teach);
    }

    /** A pipeline that has been taught the files. */
    public Pipeline teach(List<Path> paths, MatchSettings settings, @Nullable Model model) {
        Pipeline empty = new Pipeline(settings);
        Gallery gallery = new Gallery(entries(paths, empty), model, input.cameras(), Recipes.NONE);
        if (settings.profile() == Profile.PARTS) {
            review(gallery.entries().stream().map(Specimen::shape).toList());
        }

        return OrderedPool.confine(threads, () -> empty.with(gallery));
    }

    private void review(List<Shape> shapes) {
        List<String> found = OrderedPool.confine(threads, () -> SampleReview.warnings(shapes));
        found.stream().limit(MOST_WARNINGS).forEach(input.options().warnings());
        if (found.size() > MOST_WARNINGS) {
            input.options().warnings().accept((found.size() - MOST_WARNINGS) + " more such warnings are not shown");
        }
    }

    private <T> List<T> read(List<Path> paths, Function<Shape, T> derive) {
        Consumer<String> warnings = input.options().warnings();
        List<T> entries = new ArrayList<>();
        List<Shape> taught = new ArrayList<>();
        Map<String, Shape> pickedByUser = new HashMap<>();
        Set<String> labels = new HashSet<>();
        Map<String, String> places = new HashMap<>();
        Map<InputFile, Integer> namedByFile = new LinkedHashMap<>();
        Consumer<Outcome<T>> collect = outcome -> {
            if (outcome.entry() == null) {
                warnings.accept("skipped " + outcome.fault());
                return;
            }
            String first =
                    places.putIfAbsent(outcome.shape().id(), outcome.batch().place());
            if (first != null) {
                throw new InputException(outcome.batch().place() + ": the id \""
                        + outcome.shape().id() + "\" is already taken, at " + first);
            }
            if (outcome.namedByFile()) {
                namedByFile.merge(outcome.batch().source(), 1, Integer::sum);
            }
            try {
                Shape placed = placed(outcome, labels.add(outcome.shape().labelOrId()), pickedByUser);
                entries.add(placed.equals(outcome.shape()) ? outcome.entry() : derive.apply(placed));
                taught.add(placed);
            } catch (UnusableShapeException e) {
                throw new InputException(outcome.shape().id() + ": cannot be taught: " + e.getMessage());
            }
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
        user.show(taught);
        return entries;
    }

    /** A label's first sample takes the user's places. The others take its pick point, wherever that lies on them. */
    private Shape placed(Outcome<?> outcome, boolean first, Map<String, Shape> pickedByUser) {
        Shape shape = outcome.shape();
        if (!first) {
            Shape picked = pickedByUser.get(shape.labelOrId());
            return picked == null
                    ? shape
                    : shape.withTeaching(shape.teaching().withPickPoint(SampleReview.pickPoint(picked, shape)));
        }
        Shape raw = user.toFirst(outcome.batch().source(), outcome.raw());
        Shape placed = raw.equals(outcome.raw()) ? shape : input.corrected(raw);
        if (!Objects.equals(placed.teaching().pickPoint(), shape.teaching().pickPoint())) {
            pickedByUser.put(shape.labelOrId(), placed);
        }
        return placed;
    }

    /** A camera's frame may well hold a part that is half out of view. Any other unusable shape is a mistake. */
    private <T> Outcome<T> outcome(Batch batch, Shape read, Function<Shape, T> derive) {
        Shape given = user.toEvery(read);
        boolean namedByFile = given.label() == null;
        Shape shape = namedByFile ? given.withLabel(Shape.trimmed(batch.source().stem())) : given;
        try {
            Shape corrected = input.corrected(shape);
            return new Outcome<>(batch, shape, corrected, namedByFile, derive.apply(corrected), "");
        } catch (UnusableShapeException e) {
            String which = shape.id().startsWith(batch.place()) ? shape.id() : batch.place() + " (" + shape.id() + ")";
            if (shape.frame() == null) {
                throw new InputException(which + ": cannot be taught: " + e.getMessage());
            }
            return new Outcome<>(batch, shape, shape, false, null, which + ": " + e.getMessage());
        }
    }
}
