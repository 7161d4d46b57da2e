package dev.shapeline.core.match;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives pipelines from states of the gallery log, on all cores, doing the work for each entry once. What cannot be
 * used, an entry, a camera or the model, is reported once and left out, so that no record in the log can stop a start. Use it
 * from one thread at a time.
 */
public final class GalleryIndexer {

    private final Consumer<String> rejections;
    private final Set<Shape> unusable = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    private Pipeline last;

    /** What {@link #last} was derived from, if this indexer did that. */
    private @Nullable GalleryState indexed;

    private @Nullable ByteBuffer modelBytes;
    private @Nullable Model model;
    private Map<String, String> cameraTexts = Map.of();
    private final Map<String, Camera> cameras = new HashMap<>();

    /** Entries that name a camera, as that corrects them. */
    private final Map<Shape, Shape> corrected = Collections.synchronizedMap(new IdentityHashMap<>());

    /** {@code rejections} gets a sentence for each thing left out, on any thread. */
    public GalleryIndexer(MatchSettings settings, Consumer<String> rejections) {
        this(new Pipeline(settings), rejections);
    }

    /** One that takes over from a pipeline what it has derived from each entry. */
    public GalleryIndexer(Pipeline start, Consumer<String> rejections) {
        this.last = start;
        this.rejections = rejections;
    }

    public Pipeline index(GalleryState state) {
        if (!Objects.equals(state.model(), modelBytes)) {
            modelBytes = state.model();
            model = usableModel(state.modelBytes());
        }
        if (!state.cameras().equals(cameraTexts)) {
            cameraTexts = state.cameras();
            readCameras();
        }
        List<Specimen> entries = specimens(state);
        try {
            last = last.with(state.revision(), new Gallery(entries, model, cameras, state.recipes(), state.stations()));
        } catch (RuntimeException | StackOverflowError e) {
            entries = entries.parallelStream().filter(this::indexesAlone).toList();
            last = last.with(state.revision(), new Gallery(entries, model, cameras, state.recipes(), state.stations()));
        }
        indexed = state;
        return last;
    }

    /** Where only some entries have changed, the others come in the order that they have, which spares a search for each and a sort. */
    private List<Specimen> specimens(GalleryState state) {
        GalleryState before = indexed;
        if (before == null
                || !before.cameras().equals(state.cameras())
                || !Objects.equals(before.model(), state.model())) {
            return specimens(state.entries());
        }
        List<Shape> taught = new ArrayList<>();
        Set<String> gone = new HashSet<>();
        for (GalleryEvent.Step step : before.stepsTo(state)) {
            if (step instanceof GalleryEvent.Teach teach) {
                taught.add(teach.entry());
                gone.add(teach.entry().id());
            } else if (step instanceof GalleryEvent.Remove remove) {
                gone.add(remove.entryId());
            }
        }
        return Stream.concat(
                        last.gallery().entries().stream().filter(entry -> !gone.contains(entry.id())),
                        specimens(taught).stream())
                .toList();
    }

    private List<Specimen> specimens(List<Shape> shapes) {
        return shapes.parallelStream()
                .map(this::specimen)
                .filter(Objects::nonNull)
                .toList();
    }

    private void readCameras() {
        cameras.clear();
        corrected.clear();
        unusable.removeIf(shape -> shape.camera() != null);
        cameraTexts.forEach((name, text) -> {
            try {
                cameras.put(name, Camera.parse(text));
            } catch (IllegalArgumentException e) {
                rejections.accept("the camera " + name + " is not used: " + e.getMessage());
            }
        });
    }

    private @Nullable Specimen specimen(Shape shape) {
        if (unusable.contains(shape)) {
            return null;
        }
        try {
            Camera camera = cameras.get(shape.camera());
            Shape plain = camera == null
                    ? shape
                    : corrected.computeIfAbsent(
                            shape, raw -> camera.correct(raw).withCamera(null));
            Specimen known = last.gallery().entry(shape.id());
            return known != null && known.shape().equals(plain) ? known : last.teach(plain);
        } catch (RuntimeException | StackOverflowError e) {
            reject(shape, e);
            return null;
        }
    }

    private boolean indexesAlone(Specimen entry) {
        try {
            new Pipeline(last.settings()).with(new Gallery(List.of(entry), model));
            return true;
        } catch (RuntimeException | StackOverflowError e) {
            reject(entry.shape(), e);
            return false;
        }
    }

    private void reject(Shape shape, Throwable fault) {
        unusable.add(shape);
        String reason = fault instanceof UnusableShapeException ? fault.getMessage() : fault.toString();
        rejections.accept("the entry " + shape.id() + " is left out: " + reason);
    }

    private @Nullable Model usableModel(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        try {
            Model read = ModelFormat.fromBytes(bytes);
            ModelFormat.requireCompatible(read, last.settings().descriptor());
            new Pipeline(last.settings()).with(new Gallery(List.of(), read));
            return read;
        } catch (RuntimeException e) {
            rejections.accept("the model is not used: " + e.getMessage());
            return null;
        }
    }
}
