package dev.shapeline.api;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.input.GalleryInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.InputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change that teaches shapes, by the rules of {@code shapeline gallery add}. A trace that fits its label joins it. A
 * further drawing, or a trace that does not fit, is refused unless it is {@link #replacing} or {@link #addingSamples}.
 *
 * <pre>{@code
 * Lesson revised = Lesson.of(Path.of("bracket-b.dxf")).withLabel("bracket").withTolerance(0.3).replacing();
 * }</pre>
 *
 * <p>Measures, zones and pick points come from a file of shape records, such as {@code gallery export} writes.
 */
public final class Lesson extends Change {
    private final Material material;
    private final Stated stated;
    private final @Nullable String calibration;

    private interface Material {
        Plan plan(ShapeInput input, Stated stated);
    }

    private record Wishes(Stated stated) implements GalleryInput.Wishes {
        @Override
        public Shape toFirst(InputFile file, Shape shape) {
            return shape;
        }

        @Override
        public void show(List<Shape> taught) {}
    }

    private Lesson(Material material, Stated stated, @Nullable String calibration) {
        super(line -> {
            Queue<String> warnings = new ConcurrentLinkedQueue<>();
            ShapeInput input = Inputs.of(line.gallery(), calibration, true, warnings::add);
            return material.plan(input, stated).on(line).warning(warnings);
        });
        this.material = material;
        this.stated = stated;
        this.calibration = calibration;
    }

    /**
     * {@return a lesson of files} They are read when it is applied.
     *
     * @param paths drawings, photos and records, or folders with a folder for each label
     */
    public static Lesson of(Path... paths) {
        List<Path> all = List.of(paths);
        String note = note(all.stream().map(Path::getFileName));
        int threads = Runtime.getRuntime().availableProcessors();
        return new Lesson(
                (input, stated) -> new GalleryInput(input, new Wishes(stated), threads).lesson(note, all),
                Stated.NOTHING,
                null);
    }

    /**
     * {@return a lesson of outlines}
     *
     * @param label the kind of part that they all are
     * @param outlines with an id each of its own. One replaces the label's entry that has its id
     */
    public static Lesson of(String label, Outline... outlines) {
        List<Shape> shapes = Stream.of(outlines).map(Outline::shape).toList();
        List<String> ids = shapes.stream().map(Shape::id).toList();
        if (ids.isEmpty() || ids.stream().distinct().count() < ids.size()) {
            throw new IllegalArgumentException("a lesson needs outlines, each with an id of its own");
        }
        Material material = (input, stated) -> {
            List<Shape> usable = shapes.stream()
                    .map(shape -> input.corrected(
                            input.camera() == null ? shape : input.camera().tagged(shape)))
                    .map(stated::applyTo)
                    .toList();
            usable.forEach(Pipeline::teachable);
            return new dev.shapeline.core.teach.Lesson(note(ids.stream()), usable, stated);
        };
        return new Lesson(material, Stated.NOTHING, null).withLabel(label);
    }

    private static String note(Stream<?> names) {
        return names.limit(10).map(String::valueOf).collect(Collectors.joining(", ", "add ", ""));
    }

    /**
     * {@return a copy that teaches all its shapes as one label}
     *
     * @param label wins over the names of files and folders
     */
    public Lesson withLabel(String label) {
        if (Shape.trimmed(label).isEmpty()) {
            throw new IllegalArgumentException("a label cannot be empty");
        }
        return with(new Stated(Shape.trimmed(label), stated.rules(), false, stated.mmPerUnit(), stated.role()));
    }

    /**
     * {@return a copy whose shapes have a scale}
     *
     * @param mm the length of one unit or pixel, whatever the files say
     */
    public Lesson withMmPerUnit(double mm) {
        return with(new Stated(stated.label(), stated.rules(), false, Inputs.positive("mmPerUnit", mm), stated.role()));
    }

    /**
     * {@return a copy whose photos and traces a calibration corrects}
     *
     * @param name of a calibration that the line has
     */
    public Lesson withCalibration(String name) {
        return new Lesson(material, stated, requireNonNull(name));
    }

    /**
     * {@return a copy with a stated tolerance} Without one, the limits follow each part's features.
     *
     * @param tolerance the largest deviation, in mm if the shapes have a scale and else in their units
     */
    public Lesson withTolerance(double tolerance) {
        return with(stated.rules().withTolerance(Inputs.positive("the tolerance", tolerance)));
    }

    /**
     * {@return a copy whose shapes are held only against what one camera sees}
     *
     * @param camera its name
     */
    public Lesson withView(String camera) {
        return with(stated.rules().withView(requireNonNull(camera)));
    }

    /** {@return a copy whose shapes match at any size} */
    public Lesson atAnySize() {
        return with(stated.rules().withAnySize(true));
    }

    /** {@return a copy that has mirror images turned away} */
    public Lesson rejectingFlipped() {
        return with(stated.rules().withRejectFlipped(true));
    }

    /** {@return a copy whose shapes take the place of their labels' samples, as a revised drawing does} */
    public Lesson replacing() {
        return with(stated.as(Stated.Role.REPLACE));
    }

    /** {@return a copy whose shapes join their labels even if they do not fit, as for a part that rests another way} */
    public Lesson addingSamples() {
        return with(stated.as(Stated.Role.ADD_SAMPLE));
    }

    private Lesson with(Teaching rules) {
        return with(new Stated(stated.label(), rules, false, stated.mmPerUnit(), stated.role()));
    }

    private Lesson with(Stated other) {
        return new Lesson(material, other, calibration);
    }
}
