package dev.shapeline.line.watch.store;

import static java.util.Objects.requireNonNull;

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
            labels.computeIfAbsent(entry.labelOrId(), label -> new ArrayList<>())
                    .add(entry);
        }
    }

    public GalleryState state() {
        return state;
    }

    /** An entry on the plane that it is matched in. */
    public Optional<Shape> entry(String id) {
        return Optional.ofNullable(entries.get(id)).flatMap(this::corrected);
    }

    /** An entry and the other samples of its label, as they were taught. */
    public List<Shape> samples(String entryId) {
        Shape entry = entries.get(entryId);
        return entry == null ? List.of() : requireNonNull(labels.get(entry.labelOrId()));
    }

    /** The measure of this name on an entry, or else on another sample of its label. */
    public Optional<Measure> measure(String entryId, String name) {
        return Stream.concat(Stream.ofNullable(entries.get(entryId)), samples(entryId).stream())
                .flatMap(sample -> sample.teaching().measures().stream())
                .filter(measure -> measure.name().equals(name))
                .findFirst();
    }

    /** A number that changes with any sample of an entry's label and with a camera's calibration, and not with a restart. */
    public int digest(String entryId, @Nullable String camera) {
        Shape entry = entries.get(entryId);
        int ofLabel = entry == null
                ? 0
                : digests.computeIfAbsent(
                        entry.labelOrId(),
                        label ->
                                samples(entryId).stream().mapToInt(this::digest).sum());
        return Objects.hash(ofLabel, calibration(camera));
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
