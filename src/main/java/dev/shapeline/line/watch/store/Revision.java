package dev.shapeline.line.watch.store;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Measure;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.UnusableShapeException;
import dev.shapeline.line.kafka.wire.Codecs;
import dev.shapeline.line.kafka.wire.EventWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One revision of the gallery, with no index. For one thread. */
public final class Revision {
    private static final EventWriter<GalleryEvent> BYTES = new EventWriter<>(Codecs.GALLERY, 0);

    private final GalleryState state;
    private final Map<String, Shape> entries = new HashMap<>();
    private final Map<String, List<Shape>> labels = new HashMap<>();
    private final Map<String, Integer> digests = new HashMap<>();
    private final Map<String, Camera> cameras = new HashMap<>();

    public Revision(GalleryState state) {
        this.state = state;
        for (Shape entry : state.entries()) {
            entries.put(entry.id(), entry);
            Stream.concat(
                            Stream.of(entry.labelOrId()),
                            Stream.ofNullable(entry.teaching().flippedLabel()))
                    .distinct()
                    .forEach(label -> labels.computeIfAbsent(label, any -> new ArrayList<>())
                            .add(entry));
        }
    }

    public GalleryState state() {
        return state;
    }

    /** An entry on the plane that it is matched in. */
    public Optional<Shape> entry(String id) {
        return Optional.ofNullable(entries.get(id)).flatMap(this::corrected);
    }

    /** The entries that can give a part this label, either side up, as they were taught. */
    public List<Shape> sortedAs(String label) {
        return labels.getOrDefault(label, List.of());
    }

    /** The entry that has a measure: the one named, or else another sample of its label. It is as it was taught. */
    public Optional<Shape> owner(String entryId, String measure) {
        return Stream.ofNullable(entries.get(entryId))
                .flatMap(entry -> Stream.concat(Stream.of(entry), sortedAs(entry.labelOrId()).stream()))
                .filter(sample -> measure(sample, measure).isPresent())
                .findFirst();
    }

    /** A measure that holds for an entry. */
    public Optional<Measure> measure(String entryId, String name) {
        return owner(entryId, name).flatMap(owner -> measure(owner, name));
    }

    public static Optional<Measure> measure(Shape entry, String name) {
        return entry.teaching().measures().stream()
                .filter(measure -> measure.name().equals(name))
                .findFirst();
    }

    /** A number that changes with any entry of a label and with a camera's calibration, and not with a restart. */
    public int digest(String label, @Nullable String camera) {
        return Objects.hash(
                digests.computeIfAbsent(
                        label,
                        any -> sortedAs(label).stream().mapToInt(this::digest).sum()),
                calibration(camera));
    }

    private int digest(Shape entry) {
        return Objects.hash(
                Arrays.hashCode(BYTES.write(new GalleryEvent(new GalleryEvent.Teach(entry), null, null))),
                calibration(entry.camera()));
    }

    /** A shape after the camera that it names, unless that cannot correct it. */
    public Optional<Shape> corrected(Shape shape) {
        if (shape.camera() == null) {
            return Optional.of(shape);
        }
        try {
            return Optional.ofNullable(calibration(shape.camera()))
                    .map(text -> cameras.computeIfAbsent(text, Camera::parse)
                            .correct(shape)
                            .withCamera(null));
        } catch (IllegalArgumentException | UnusableShapeException e) {
            return Optional.empty();
        }
    }

    private @Nullable String calibration(@Nullable String camera) {
        return camera == null ? null : state.cameras().get(camera);
    }
}
