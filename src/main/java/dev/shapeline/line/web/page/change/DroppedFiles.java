package dev.shapeline.line.web.page.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.input.CameraInput;
import dev.shapeline.input.PhotoFiles;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.TracingChoice;
import dev.shapeline.input.Upload;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.support.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one upload. Their entries get the ids and labels that {@code gallery add} gives files of those names.
 *
 * @param marks the only parts to teach, if there are any
 */
public record DroppedFiles(List<InputFile> files, List<Mark> marks) {
    /** Each photo is decoded several times while a browser waits. */
    static final int MOST_FILES = 24;

    /** Each is laid on its label's samples, and decided twice. */
    static final int MOST_SHAPES = 100;

    /** When a photo is traced in another way, a part's centroid stays within this share of the root of its area. */
    private static final double SAME_PART = 0.25;

    /** The label that a user has given to the part that has a centroid and an area, in one of the files, from 0. */
    public record Mark(int file, Point at, double area, String label) {
        public Mark {
            label = InputFile.checkedName("the label", InputFile.label(label));
        }

        /** Without a label yet. */
        static Mark of(int file, Shape part) {
            return new Mark(
                    file, part.outline().centroid(), Math.abs(part.outline().signedArea()), "");
        }
    }

    /** What goes before the files. */
    public record Manifest(List<Listed> files, List<Mark> parts) {
        public Manifest {
            files = List.copyOf(files);
            parts = List.copyOf(parts);
        }
    }

    public record Listed(String name, int size) {}

    /** Cuts the rest of a body into its files. A phone gives all its photos one name, so later ones are numbered. */
    public static DroppedFiles of(Manifest manifest, ByteBuffer rest) {
        if (manifest.files().isEmpty() || manifest.files().size() > MOST_FILES) {
            throw new IllegalArgumentException("the page takes 1 to " + MOST_FILES + " files at once");
        }
        if (manifest.parts().stream()
                .anyMatch(mark -> mark.label().isEmpty()
                        || mark.file() < 0
                        || mark.file() >= manifest.files().size())) {
            throw new IllegalArgumentException("give each part a label and a file");
        }
        List<InputFile> files = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Listed listed : manifest.files()) {
            if (listed.size() < 0 || listed.size() > rest.remaining()) {
                throw new IllegalArgumentException("the files have not arrived whole: choose them again");
            }
            String name = listed.name();
            for (int number = 2; !taken.add(name); number++) {
                name = listed.name().replaceFirst("(\\.[^.]*)?$", " (" + number + ")$0");
            }
            ByteBuffer own = rest.slice(rest.position(), listed.size());
            files.add(InputFile.held(name, () -> Bytes.of(own)));
            rest.position(rest.position() + listed.size());
        }
        return new DroppedFiles(files, manifest.parts());
    }

    /** Throws {@link IllegalArgumentException} unless all are photos. */
    List<InputFile> photos() {
        files.stream().filter(file -> !isPhoto(file)).findFirst().ifPresent(file -> {
            throw new IllegalArgumentException(file.name() + " is not a photo");
        });
        return files;
    }

    private static boolean isPhoto(InputFile file) {
        return !file.isCompressed() && PhotoFiles.isPhoto(file);
    }

    /** What reads files as a camera of the line, or none, sees them. */
    static ShapeInput input(
            @Nullable CameraInput camera, List<String> layers, boolean teaching, Consumer<String> warnings) {
        PhotoSettings photo = camera == null
                ? PhotoSettings.AUTOMATIC
                : camera.camera().calibration().photo();
        return new ShapeInput(new ReadOptions(null, layers, photo, null, teaching, warnings), null, camera);
    }

    /** The same input with the tracing that suits the photos among some files, each with its label. */
    static ShapeInput tracedToSuit(ShapeInput input, Map<InputFile, String> labels, List<Shape> staying) {
        List<InputFile> photos =
                labels.keySet().stream().filter(DroppedFiles::isPhoto).toList();
        List<TracingChoice.Sample> samples = photos.stream()
                .map(photo -> input.sample(requireNonNull(labels.get(photo)), photo))
                .toList();
        return Upload.decoding(
                photos,
                () -> input.tracedToSuit(samples, staying, input.options().warnings()));
    }

    /** Throws {@link IllegalArgumentException}, or as {@link Upload#file} does, when the files cannot be taught whole. */
    List<Shape> entries(
            TeachingForm form, @Nullable CameraInput camera, List<Shape> present, Consumer<String> warnings) {
        Map<InputFile, String> labels = new LinkedHashMap<>();
        if (marks.isEmpty()) {
            files.forEach(
                    file -> labels.put(file, requireNonNullElse(form.stated().label(), Shape.trimmed(file.stem()))));
        }
        marks.forEach(mark -> labels.putIfAbsent(fileOf(mark), mark.label()));
        Set<String> replaced = form.stated().role() != Stated.Role.REPLACE
                ? Set.of()
                : Stream.concat(labels.values().stream(), marks.stream().map(Mark::label))
                        .collect(Collectors.toSet());
        ShapeInput input = tracedToSuit(
                input(camera, form.layers(), true, warnings),
                labels,
                present.stream()
                        .filter(entry -> !replaced.contains(entry.labelOrId()))
                        .toList());
        Map<String, Shape> entries = new LinkedHashMap<>();
        labels.forEach((file, label) -> {
            List<Shape> read = Upload.file(file, input.options());
            List<Shape> shapes = marks.isEmpty()
                    ? read
                    : marks.stream()
                            .filter(mark -> fileOf(mark).equals(file))
                            .map(mark -> marked(mark, read))
                            .toList();
            if (shapes.isEmpty() || entries.size() + shapes.size() > MOST_SHAPES) {
                throw new IllegalArgumentException(file.name() + " has " + shapes.size()
                        + " shapes, and the page teaches 1 to " + MOST_SHAPES + " at once");
            }
            for (Shape given : shapes) {
                Shape shape = form.stated().applyTo(camera == null ? given : camera.tagged(given));
                if (entries.put(shape.id(), usable(input, shape.withLabel(requireNonNullElse(shape.label(), label))))
                        != null) {
                    throw new IllegalArgumentException(file.name() + " has two shapes with the id " + shape.id());
                }
            }
        });
        return List.copyOf(entries.values());
    }

    private InputFile fileOf(Mark mark) {
        return files.get(mark.file());
    }

    /** By its place and not its number, since another way of tracing may find other parts beside it. */
    private Shape marked(Mark mark, List<Shape> shapes) {
        return shapes.stream()
                .filter(shape -> shape.outline().size() > 0)
                .filter(shape -> shape.outline().centroid().distance(mark.at())
                        <= SAME_PART * Math.sqrt(Math.abs(shape.outline().signedArea())))
                .min(Comparator.comparingDouble(
                        shape -> Math.abs(Math.log(Math.abs(shape.outline().signedArea()) / mark.area()))))
                .orElseThrow(() -> new IllegalArgumentException(
                        fileOf(mark).name() + " is traced in another way for teaching, and the part " + mark.label()
                                + " is not found in it"))
                .withLabel(mark.label());
    }

    private static Shape usable(ShapeInput input, Shape shape) {
        try {
            Shape corrected = input.corrected(shape);
            if (corrected.camera() != null) {
                throw new UnusableShapeException("choose its camera, " + corrected.camera());
            }
            Pipeline.teachable(corrected);
            return corrected;
        } catch (UnusableShapeException e) {
            throw new IllegalArgumentException("cannot teach " + shape.id() + ": " + e.getMessage(), e);
        }
    }
}
