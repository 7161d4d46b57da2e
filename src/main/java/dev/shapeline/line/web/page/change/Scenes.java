package dev.shapeline.line.web.page.change;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.LimitChanges;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.Upload;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.render.svg.Overlay;
import dev.shapeline.render.svg.SceneOverlay;
import dev.shapeline.support.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Photos with what is traced in them, as {@code trace --overlay} and {@code match --overlay} draw it. Nothing is sent. */
public record Scenes(List<Scene> photos, List<String> warnings) {
    /** One photo. {@code parts} are the first hundred that were found, in the order of their numbers in the picture. */
    public record Scene(String name, String picture, int found, List<Part> parts) {}

    /**
     * One part of a photo.
     *
     * @param mark names it in a lesson, once it has a label
     * @param fault why it cannot be taught
     */
    public record Part(
            DroppedFiles.Mark mark,
            String picture,
            int holes,
            @Nullable String size,
            @Nullable String fault) {}

    /** Traced as they would be for teaching. */
    public static Scenes toTeach(DroppedFiles dropped, @Nullable String camera, Pipeline running) {
        List<String> warnings = new CopyOnWriteArrayList<>();
        Map<InputFile, String> labels = new LinkedHashMap<>();
        dropped.photos().forEach(photo -> labels.put(photo, photo.name()));
        ShapeInput input = DroppedFiles.tracedToSuit(input(camera, running, true, warnings), labels, entries(running));
        return of(dropped, input, part -> null, warnings);
    }

    /** Traced as the line traces them, each part with the verdict that it would get. */
    public static Scenes toSort(DroppedFiles dropped, @Nullable String camera, Pipeline running) {
        List<String> warnings = new CopyOnWriteArrayList<>();
        return of(
                dropped,
                input(camera, running, false, warnings).traced(() -> Tracing.of(entries(running), camera)),
                running::decide,
                warnings);
    }

    private static ShapeInput input(@Nullable String name, Pipeline running, boolean teaching, List<String> warnings) {
        Camera camera = name == null ? null : running.gallery().cameras().get(name);
        if (name != null && camera == null) {
            throw new IllegalArgumentException("the line has no camera " + name);
        }
        return DroppedFiles.input(
                name == null || camera == null ? null : new CameraInput(name, camera, false),
                List.of(),
                teaching,
                warnings::add);
    }

    private static List<Shape> entries(Pipeline running) {
        return running.gallery().entries().stream().map(Specimen::shape).toList();
    }

    private static Scenes of(
            DroppedFiles dropped, ShapeInput input, Function<Shape, @Nullable Answer> decide, List<String> warnings) {
        List<InputFile> photos = dropped.photos();
        List<Scene> scenes = IntStream.range(0, photos.size())
                .mapToObj(i -> scene(i, photos.get(i), input, decide))
                .toList();
        return new Scenes(
                scenes,
                warnings.stream().distinct().map(TeachingForm::inItsWords).toList());
    }

    private static Scene scene(int file, InputFile source, ShapeInput input, Function<Shape, @Nullable Answer> decide) {
        CameraInput camera = input.camera();
        List<Shape> traced = Upload.file(source, input.options()).stream()
                .filter(shape -> shape.outline().size() > 0)
                .map(shape -> camera == null ? shape : camera.tagged(shape))
                .toList();
        List<Shape> shown = traced.stream().limit(DroppedFiles.MOST_SHAPES).toList();
        PhotoSettings settings = input.options().photo();
        String picture = Upload.decoding(List.of(source), () -> {
            Photo photo = Photo.read(source, settings, warning -> {});
            SceneOverlay overlay =
                    new SceneOverlay(photo.frame(), input.cameras().values(), settings.roi());
            shown.forEach(shape -> overlay.part(shape, decide.apply(shape)));
            return overlay.over(photo.preview(SceneOverlay.LONGEST_SIDE));
        });
        return new Scene(
                source.name(),
                picture,
                traced.size(),
                shown.stream().map(shape -> part(file, shape, input)).toList());
    }

    private static Part part(int file, Shape traced, ShapeInput input) {
        String size = null;
        String fault = null;
        try {
            Shape entry = input.corrected(traced);
            Boundary boundary = new Boundary(Silhouette.of(entry));
            size = Numbers.brief(requireNonNullElse(entry.mmPerUnit(), 1.0) * boundary.radius() * boundary.diameter())
                    + LimitChanges.unit(entry);
        } catch (UnusableShapeException e) {
            fault = TeachingForm.inItsWords(String.valueOf(e.getMessage()));
        }
        return new Part(
                DroppedFiles.Mark.of(file, traced),
                Overlay.taught(traced),
                traced.holes().size(),
                size,
                fault);
    }
}
