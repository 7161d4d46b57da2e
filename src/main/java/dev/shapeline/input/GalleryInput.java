package dev.shapeline.input;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.rigid.SampleMap;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.GlintLesson;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Specks;
import dev.shapeline.core.teach.Stated;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the shapes to teach: each is usable, and has a label and an id of its own.
 *
 * @param user what the user has said beside the files
 */
public record GalleryInput(ShapeInput input, Wishes user, int threads) {

    /** What the user has said of the shapes to teach. */
    public interface Wishes {
        /** What holds for every shape. */
        Stated stated();

        /** Applies the places, which are in the coordinates of a label's first sample. */
        Shape toFirst(InputFile file, Shape shape);

        /** Adds what is looked for on a label's first sample once its camera has corrected it. */
        default Shape toFirstCorrected(Shape shape) {
            return shape;
        }

        /** Is shown what will be taught. */
        void show(List<Shape> taught);
    }

    /** A shape on its way into a gallery: either an entry, or the reason why it is none. */
    private record Outcome<T>(
            InputFile source,
            String place,
            Shape raw,
            Shape shape,
            boolean namedByFile,
            @Nullable T entry,
            String fault) {}

    public GalleryInput on(int otherThreads) {
        return new GalleryInput(input, user, otherThreads);
    }

    /** For a line to be taught. Files are read now, unless there are photos among them: how those are traced depends on the line. */
    public Plan lesson(String note, List<Path> paths) {
        List<InputFile> photos = photosAmong(paths);
        if (photos.isEmpty()) {
            return readLesson(note, paths);
        }
        return line -> {
            List<String> remarks = new ArrayList<>();
            Change change = tracedToSuit(photos, line.gallery().entries(), remarks::add)
                    .readLesson(note, paths)
                    .on(line);
            return new Change(change.note(), change.steps(), remarks).warning(change.warnings());
        };
    }

    private Plan readLesson(String note, List<Path> paths) {
        List<Shape> shapes = read(paths, shape -> {
            Pipeline.teachable(shape);
            return shape;
        });
        return Plan.naming(
                shapes.stream()
                        .flatMap(shape -> Stream.of(shape.id(), shape.labelOrId()))
                        .collect(Collectors.toSet()),
                shown(new Lesson(note, shapes, user.stated())));
    }

    private GalleryInput tracedToSuit(List<Path> paths) {
        return tracedToSuit(photosAmong(paths), List.of(), input.options().warnings());
    }

    private GalleryInput tracedToSuit(List<InputFile> photos, List<Shape> entries, Consumer<String> remarks) {
        if (photos.isEmpty()) {
            return this;
        }
        List<TracingChoice.Sample> samples = photos.stream()
                .map(photo -> input.sample(labelOf(photo), photo))
                .toList();
        Set<String> names = photos.stream().map(InputFile::name).collect(Collectors.toSet());
        Set<String> labels = samples.stream().map(TracingChoice.Sample::label).collect(Collectors.toSet());
        List<Shape> staying = entries.stream()
                .filter(entry -> !labels.contains(entry.labelOrId())
                        || (user.stated().role() != Stated.Role.REPLACE
                                && !names.contains(entry.id().replaceFirst("#\\d+$", ""))))
                .toList();
        return new GalleryInput(
                OrderedPool.confine(threads, () -> input.tracedToSuit(samples, staying, remarks)), user, threads);
    }

    /** The reading itself warns of what it skips. */
    private List<InputFile> photosAmong(List<Path> paths) {
        return new ShapeFiles(paths, input.options().quiet()).photos();
    }

    private String labelOf(InputFile photo) {
        String label = user.stated().label() == null
                ? photo.folderLabel()
                : user.stated().label();
        return Shape.composed(label == null ? Shape.trimmed(photo.stem()) : label);
    }

    /** Every shape as it is but for its glints, for a study that picks its own samples. */
    public List<Specimen> entries(List<Path> paths, Pipeline pipeline) {
        List<Specimen> read = tracedToSuit(paths).read(paths, pipeline::teach);
        List<Shape> shapes = GlintLesson.applied(
                read.stream().map(Specimen::shape).toList(),
                List.of(),
                input.options().warnings());
        user.show(shapes);
        return IntStream.range(0, read.size())
                .mapToObj(i -> read.get(i).shape().equals(shapes.get(i)) ? read.get(i) : pipeline.teach(shapes.get(i)))
                .toList();
    }

    /** A pipeline that has been taught the files, as an empty line would be. */
    public Pipeline teach(List<Path> paths, MatchSettings settings, @Nullable Model model) {
        Pipeline empty = new Pipeline(settings);
        List<Specimen> read = tracedToSuit(paths).read(paths, empty::teach);
        Gallery derived = new Gallery(read, null);
        Plan lesson = shown(new Lesson("", read.stream().map(Specimen::shape).toList(), user.stated()));
        return OrderedPool.confine(threads, () -> {
            Change change = lesson.on(Plan.Line.of(GalleryState.EMPTY, settings));
            change.briefWarnings().forEach(input.options().warnings());
            List<Specimen> entries = change.taught().parallelStream()
                    .map(shape -> {
                        Specimen same = requireNonNull(derived.entry(shape.id()));
                        return same.shape().equals(shape) ? same : empty.teach(shape);
                    })
                    .toList();
            return empty.with(new Gallery(entries, model, input.cameras(), Recipes.NONE));
        });
    }

    /** A lesson that shows the user what it teaches. */
    public Plan shown(Plan lesson) {
        return line -> {
            Change change = lesson.on(line);
            user.show(change.taught());
            return change;
        };
    }

    private <T> List<T> read(List<Path> paths, Function<Shape, T> derive) {
        Consumer<String> warnings = input.options().warnings();
        List<Outcome<T>> usable = new ArrayList<>();
        Map<String, String> places = new HashMap<>();
        Map<InputFile, Integer> namedByFile = new LinkedHashMap<>();
        Consumer<Outcome<T>> collect = outcome -> {
            if (outcome.entry() == null) {
                warnings.accept("skipped " + outcome.fault());
                return;
            }
            String first = places.putIfAbsent(outcome.shape().id(), outcome.place());
            if (first != null) {
                throw new InputException(
                        outcome.place() + ": the id \"" + outcome.shape().id() + "\" is already taken, at " + first);
            }
            if (outcome.namedByFile()) {
                namedByFile.merge(outcome.source(), 1, Integer::sum);
            }
            usable.add(outcome);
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
        if (usable.isEmpty()) {
            throw new InputException(
                    paths.stream().map(Path::toString).collect(Collectors.joining(", ")) + ": no shape to teach");
        }
        return placed(usable, derive);
    }

    private <T> List<T> placed(List<Outcome<T>> usable, Function<Shape, T> derive) {
        Set<String> specks = new HashSet<>();
        Lesson.byLabel(usable.stream().map(Outcome::shape)).values().stream()
                .filter(shapes -> shapes.size() > 1)
                .forEach(shapes -> specks.addAll(Specks.among(shapes)));
        Map<String, Shape> pickedByUser = new HashMap<>();
        Set<String> labels = new HashSet<>();
        List<T> entries = new ArrayList<>();
        for (Outcome<T> outcome : usable) {
            Shape shape = outcome.shape();
            try {
                Shape placed = specks.contains(shape.id())
                        ? shape
                        : placed(outcome, labels.add(shape.labelInView()), pickedByUser);
                entries.add(placed.equals(shape) ? requireNonNull(outcome.entry()) : derive.apply(placed));
            } catch (UnusableShapeException e) {
                throw new InputException(shape.id() + ": cannot be taught: " + e.getMessage());
            }
        }
        return entries;
    }

    /** A label's first sample takes the user's places. The others take its pick point, wherever that lies on them. */
    private Shape placed(Outcome<?> outcome, boolean first, Map<String, Shape> pickedByUser) {
        Shape shape = outcome.shape();
        if (!first) {
            Shape picked = pickedByUser.get(shape.labelInView());
            if (picked == null) {
                return shape;
            }
            Similarity map = SampleMap.between(picked, shape);
            return shape.withTeaching(shape.teaching()
                    .withPickPoint(
                            map == null
                                    ? null
                                    : picked.teaching().mapped(map::apply).pickPoint()));
        }
        Shape raw = user.toFirst(outcome.source(), outcome.raw());
        Shape placed = user.toFirstCorrected(raw.equals(outcome.raw()) ? shape : input.corrected(raw));
        if (!Objects.equals(placed.teaching().pickPoint(), shape.teaching().pickPoint())) {
            pickedByUser.put(shape.labelInView(), placed);
        }
        return placed;
    }

    /** A camera's frame may well hold a part that is half out of view. Any other unusable shape is a mistake. */
    private <T> Outcome<T> outcome(Batch batch, Shape read, Function<Shape, T> derive) {
        Shape given = user.stated().applyTo(read);
        if (input.mmPerUnit() != null && given.mmPerUnit() == null) {
            input.options()
                    .warnings()
                    .accept(given.id()
                            + ": the drawing has no units, and takes its scale only from --entry-mm-per-unit");
        }
        boolean namedByFile = given.label() == null;
        Shape shape = namedByFile ? given.withLabel(Shape.trimmed(batch.source().stem())) : given;
        try {
            Shape corrected = input.corrected(shape);
            return new Outcome<>(
                    batch.source(), batch.place(), shape, corrected, namedByFile, derive.apply(corrected), "");
        } catch (UnusableShapeException e) {
            String which = shape.id().startsWith(batch.place()) ? shape.id() : batch.place() + " (" + shape.id() + ")";
            if (shape.frame() == null) {
                throw new InputException(which + ": cannot be taught: " + e.getMessage());
            }
            return new Outcome<>(
                    batch.source(), batch.place(), shape, shape, false, null, which + ": " + e.getMessage());
        }
    }
}
