package dev.shapeline.line.web.page.change;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.input.CameraInput;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.watch.store.KafkaRecords;
import dev.shapeline.line.watch.unknown.GroupTeaching;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** The page's lessons: a part that has passed, a group of unknown parts, or files. */
public final class TeachingPlans {
    private TeachingPlans() {}

    /** The contour is corrected by the calibration of its own time, since the camera may have moved. */
    public static Plan part(Cluster cluster, UnknownGroup.Sample part, TeachingForm form) {
        String label = form.stated().requiredLabel();
        return line -> {
            try (KafkaRecords records = new KafkaRecords(cluster)) {
                Shape seen = records.corrected(part)
                        .orElseThrow(() -> new IllegalArgumentException("Kafka no longer has the contour of "
                                + part.id() + ", or its camera cannot correct it"));
                Shape entry = form.stated().applyTo(seen).withId(freeId(line.gallery(), label));
                Pipeline.teachable(entry);
                return checked(
                        new Lesson("add the part " + part.id() + " as " + label, List.of(entry), form.stated(), true)
                                .on(line),
                        form);
            }
        };
    }

    public static Plan group(Cluster cluster, List<UnknownGroup> groups, String group, TeachingForm form) {
        return line -> {
            try (KafkaRecords records = new KafkaRecords(cluster)) {
                return checked(
                        new GroupTeaching(records, groups)
                                .plan(group, form.stated(), shape -> shape, false)
                                .on(line),
                        form);
            }
        };
    }

    public static Plan files(DroppedFiles dropped, TeachingForm form) {
        return line -> {
            CameraInput camera = form.camera() == null
                    ? null
                    : new CameraInput(form.camera(), Camera.parse(line.gallery().calibration(form.camera())), false);
            List<String> warnings = new CopyOnWriteArrayList<>();
            // A corrected shape has forgotten its camera, so the lesson could not tell its view.
            String view =
                    form.camera() != null && line.gallery().views().contains(form.camera()) ? form.camera() : null;
            List<Shape> shapes = dropped.entries(form, camera, line.gallery().entries(), warnings::add).stream()
                    .map(shape -> view == null || shape.teaching().view() != null
                            ? shape
                            : shape.withTeaching(shape.teaching().withView(view)))
                    .toList();
            int more = dropped.files().size() - 1;
            String note = "add " + dropped.files().get(0).name() + (more > 0 ? " and " + more + " more" : "");
            return checked(new Lesson(note, shapes, form.stated()).on(line), form)
                    .warning(warnings);
        };
    }

    /** The form asks for a tolerance in mm. */
    private static Change checked(Change change, TeachingForm form) {
        return form.stated().rules().tolerance() != null
                        && change.taught().stream().anyMatch(entry -> entry.mmPerUnit() == null)
                ? change.warning(List.of(
                        "without a scale the tolerance counts in the shape's own units, such as pixels, and not in mm"))
                : change;
    }

    /** It replaces no entry, and sorts after the label's first sample, from which a robot's angle is measured. */
    private static String freeId(GalleryState gallery, String label) {
        Set<String> taken = gallery.entries().stream().map(Shape::id).collect(Collectors.toSet());
        String first = gallery.entries().stream()
                .filter(entry -> entry.labelOrId().equals(label))
                .map(Shape::id)
                .min(Comparator.naturalOrder())
                .orElse(label);
        return Lesson.freeId(first, taken::contains);
    }
}
