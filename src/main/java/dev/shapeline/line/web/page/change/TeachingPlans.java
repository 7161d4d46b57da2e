package dev.shapeline.line.web.page.change;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.CameraInput;
import dev.shapeline.line.watch.WatchView;
import dev.shapeline.line.watch.unknown.GroupEntry;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Teaching a part that has passed, a group of unknown parts, or a file. */
public final class TeachingPlans {
    private TeachingPlans() {}

    /**
     * Where the contour of a past part is.
     *
     * @param revision of the gallery that decided it
     */
    public record Part(String id, int partition, long offset, long revision) {}

    /** The contour is corrected by the calibration of its own time, since the camera may have moved. */
    public static Plan part(Part part, TeachingForm form) {
        return line -> {
            String label = form.requiredLabel();
            Shape seen = PastContours.at(line.cluster(), part.partition(), part.offset())
                    .filter(contour ->
                            contour.defect() == null && contour.shape().id().equals(part.id()))
                    .orElseThrow(() -> new IllegalArgumentException("Kafka no longer has the contour of " + part.id()))
                    .shape();
            if (seen.camera() != null) {
                seen = camera(line.galleryAt(part.revision()), seen.camera())
                        .correct(seen)
                        .withCamera(null);
            }
            Shape entry = form.applyTo(seen).withId(freeId(line.gallery(), label));
            return teach(line, List.of(entry), form, "add the part " + part.id() + " as " + label, List.of());
        };
    }

    public static Plan group(WatchView watch, String group, TeachingForm form) {
        return line -> {
            GroupEntry chosen = watch.entry(group, form.requiredLabel(), form::applyTo);
            return teach(
                    line,
                    List.of(chosen.entry()),
                    form,
                    "add the group " + group + " as " + form.label(),
                    chosen.warnings());
        };
    }

    public static Plan file(String name, byte[] content, TeachingForm form) {
        return line -> {
            CameraInput camera = form.camera() == null
                    ? null
                    : new CameraInput(form.camera(), camera(line.gallery(), form.camera()), false);
            List<String> warnings = new CopyOnWriteArrayList<>();
            List<Shape> shapes = DroppedFile.read(name, content, form, camera, warnings::add);
            return teach(line, shapes, form, "add " + name, warnings);
        };
    }

    private static Change teach(
            Plan.Line line, List<Shape> shapes, TeachingForm form, String note, List<String> earlier) {
        List<Shape> entries = shapes.stream()
                .map(shape -> LabelRules.passOn(line.pipeline(), shape))
                .toList();
        Set<String> warnings = new LinkedHashSet<>(earlier);
        if (form.limits().tolerance() != null && entries.stream().anyMatch(entry -> entry.mmPerUnit() == null)) {
            warnings.add(
                    "without a scale the tolerance counts in the shape's own units, such as pixels, and not in mm");
        }
        warnings.addAll(TeachingReview.warnings(line, entries));
        return new Change(note, entries.stream().map(GalleryEvent.Teach::new).toList(), List.copyOf(warnings));
    }

    /** It replaces no entry, and sorts after the label's first sample, from which a robot's angle is measured. */
    private static String freeId(GalleryState gallery, String label) {
        Set<String> taken = gallery.entries().stream().map(Shape::id).collect(Collectors.toSet());
        String first = gallery.entries().stream()
                .filter(entry -> entry.labelOrId().equals(label))
                .map(Shape::id)
                .min(Comparator.naturalOrder())
                .orElse(label);
        String id = first;
        for (int number = 2; taken.contains(id); number++) {
            id = first + "+" + number;
        }
        return id;
    }

    private static Camera camera(GalleryState gallery, String name) {
        String calibration = gallery.cameras().get(name);
        if (calibration == null) {
            throw new IllegalArgumentException("the line has no calibration of the camera " + name);
        }
        return Camera.parse(calibration);
    }
}
