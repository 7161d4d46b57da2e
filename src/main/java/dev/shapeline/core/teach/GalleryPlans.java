package dev.shapeline.core.teach;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.shape.Shape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to entries, the model and cameras, other than a {@link Lesson}. */
public final class GalleryPlans {
    private GalleryPlans() {}

    /** Forgets every entry that has one of these ids or labels, and perhaps the model. */
    public static Plan remove(List<String> names, boolean model) {
        Set<String> spellings = names.stream()
                .flatMap(name -> Stream.of(name, Shape.composed(name)))
                .collect(Collectors.toSet());
        return Plan.naming(spellings, line -> {
            List<GalleryEvent.Step> steps = new ArrayList<>();
            line.gallery().idsNamed(names).forEach(id -> steps.add(new GalleryEvent.Remove(id)));
            List<String> what = new ArrayList<>(names);
            if (model) {
                if (line.gallery().model() == null) {
                    throw new IllegalArgumentException("the gallery has no model, so nothing was removed");
                }
                steps.add(new GalleryEvent.SetModel(null));
                what.add("the model");
            }
            return new Change("remove " + String.join(", ", what), steps, List.of());
        });
    }

    public static Plan model(Model model, String note) {
        return line -> new Change(note, new GalleryEvent.SetModel(ByteBuffer.wrap(ModelFormat.toBytes(model))));
    }

    /** Adds a calibration, or replaces the one of that name. */
    public static Plan camera(String name, Camera camera) {
        return line -> new Change("add the camera " + name, new GalleryEvent.SetCamera(name, camera.json()));
    }

    /** Adds a calibration unless it is there already. It never replaces one, since other senders may use that. */
    public static Plan cameraIfNew(String name, Camera camera) {
        return line -> {
            String present = line.gallery().cameras().get(name);
            if (present != null && !Camera.parse(present).equals(camera)) {
                throw new IllegalArgumentException(
                        "the line has another calibration for the camera " + name + ": 'camera add' replaces it");
            }
            return present == null ? camera(name, camera).on(line) : new Change("", List.of(), List.of());
        };
    }

    /** Forgets a camera that no entry needs. */
    public static Plan removeCamera(String name) {
        return line -> {
            line.gallery().calibration(name);
            List<String> users = line.gallery().entries().stream()
                    .filter(entry -> name.equals(entry.camera()))
                    .map(Shape::id)
                    .sorted()
                    .toList();
            if (!users.isEmpty()) {
                throw new IllegalArgumentException("the entry " + Names.of(users, 1)
                        + (users.size() > 1 ? " need" : " needs") + " the camera " + name + ", so it was not removed");
            }
            return new Change("remove the camera " + name, new GalleryEvent.SetCamera(name, null));
        };
    }
}
