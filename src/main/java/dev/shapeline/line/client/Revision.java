package dev.shapeline.line.client;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.inspect.FlipRule;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One revision of the gallery, with no index. Safe to share between threads. */
public final class Revision {
    private static final EventWriter<GalleryEvent> BYTES = new EventWriter<>(Codecs.GALLERY, 0);

    private final GalleryState state;

    /** Ordered lists, since maps of a million entries would take ten times the memory. */
    private final List<Shape> byId;

    private final List<Shape> byLabel;
    private final List<Shape> byFlippedLabel;
    private final Map<String, Integer> digests = new ConcurrentHashMap<>();
    private final Map<String, Camera> cameras = new ConcurrentHashMap<>();

    public Revision(GalleryState state) {
        this.state = state;
        byId = state.entries().stream().sorted(Comparator.comparing(Shape::id)).toList();
        byLabel = byId.stream().sorted(Comparator.comparing(Shape::labelOrId)).toList();
        byFlippedLabel = byId.stream()
                .filter(entry -> !flippedLabel(entry).equals(entry.labelOrId()))
                .sorted(Comparator.comparing(Revision::flippedLabel))
                .toList();
    }

    private static String flippedLabel(Shape entry) {
        return FlipRule.label(entry, true);
    }

    public GalleryState state() {
        return state;
    }

    /** An entry on the plane that it is matched in. */
    public Optional<Shape> entry(String id) {
        return Optional.ofNullable(Gallery.withId(byId, Shape::id, id)).flatMap(this::corrected);
    }

    /** The entries that can give a part this label, either side up, as they were taught. */
    public List<Shape> sortedAs(String label) {
        return Stream.concat(
                        Gallery.withKey(byLabel, Shape::labelOrId, label).stream(),
                        Gallery.withKey(byFlippedLabel, Revision::flippedLabel, label).stream())
                .toList();
    }

    /** The entry that has a measure: the one named, or else another sample of its label. It is as it was taught. */
    public Optional<Shape> owner(String entryId, String measure) {
        return Stream.ofNullable(Gallery.withId(byId, Shape::id, entryId))
                .flatMap(entry -> Stream.concat(Stream.of(entry), sortedAs(entry.labelOrId()).stream()))
                .filter(sample -> measure(sample, measure).isPresent())
                .findFirst();
    }

    /** A measure that holds for an entry. */
    public Optional<Measure> measure(String entryId, String name) {
        return owner(entryId, name).flatMap(owner -> measure(owner, name));
    }

    /** A station gives a name that two of its views have as VIEW/NAME. */
    public static Optional<Measure> measure(Shape entry, String name) {
        return entry.teaching().measures().stream()
                .filter(measure -> measure.name().equals(name)
                        || name.equals(entry.teaching().view() + "/" + measure.name()))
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
