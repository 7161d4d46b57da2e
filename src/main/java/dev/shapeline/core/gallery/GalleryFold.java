package dev.shapeline.core.gallery;

import dev.shapeline.core.gallery.GalleryEvent.Batch;
import dev.shapeline.core.gallery.GalleryEvent.Remove;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.support.TerminalText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of the gallery log: the service, the commands and replay all get their gallery from this fold. The result
 * depends only on the records, and the cost is linear in them. Use it from one thread at a time.
 *
 * <p>The steps of a batch are held back until its last one arrives, so writers may interleave, and a dead one leaves no
 * trace. A revision is one more than the offset of the record that completed a change; 0 is the empty gallery.
 */
public final class GalleryFold {
    /** A batch that is silent for this long, by the records' timestamps, is forgotten. */
    private static final long ABANDONED_MS = Duration.ofHours(6).toMillis();

    private final Map<String, Shape> entries = new LinkedHashMap<>();
    private final Map<String, OpenBatch> open = new HashMap<>();
    private final Map<String, String> cameras = new HashMap<>();
    private final Map<String, Station> stations = new HashMap<>();
    private @Nullable ByteBuffer model;
    private Recipes recipes = Recipes.NONE;
    private long revision;
    private @Nullable Doubt doubt;
    private @Nullable GalleryState state;

    /**
     * The first record that could not be read. From there on the fold's state must decide nothing, until it is cleared.
     *
     * @param revision the last one that is certain
     */
    public record Doubt(long offset, long revision, String reason, boolean lost) {
        /** What to tell the user, with the ways on. */
        public String explanation() {
            if (lost) {
                return ("the gallery is in doubt after revision %d: its log has lost its last changes, as in a power cut. %s. Stop the belt, accept"
                                + " what is left with 'shapeline gallery rollback %d', and make those changes again")
                        .formatted(revision, TerminalText.line(reason), revision);
            }
            return ("the gallery is in doubt after revision %d: the record at offset %d may be a change, but %s. Use the registry"
                            + " and the release that wrote it, or give up every later change with 'shapeline gallery rollback %d'")
                    .formatted(revision, offset, TerminalText.line(reason), revision);
        }
    }

    /**
     * A change that took effect.
     *
     * @param batch its id, or null for a step that stood alone
     * @param entries the size of the gallery afterwards
     */
    public record Change(
            long revision,
            Instant time,
            @Nullable String batch,
            @Nullable String note,
            int added,
            int replaced,
            int removed,
            boolean modelChanged,
            int entries) {}

    private static final class OpenBatch {
        final List<Step> steps = new ArrayList<>();
        long lastHeard;
    }

    /** Takes the next event of the log, and returns the change that it completes, if any. */
    public Optional<Change> apply(GalleryEvent event, long offset, long timestamp) {
        if (event.step() instanceof GalleryEvent.Unreadable unreadable) {
            doubt = doubt == null ? new Doubt(offset, revision, unreadable.reason(), unreadable.lost()) : doubt;
            return Optional.empty();
        }
        open.values().removeIf(batch -> timestamp - batch.lastHeard > ABANDONED_MS);
        Batch batch = event.batch();
        if (batch == null) {
            return Optional.of(commit(List.of(event.step()), event, offset, timestamp));
        }
        OpenBatch held =
                batch.index() == 0 ? open.computeIfAbsent(batch.id(), id -> new OpenBatch()) : open.get(batch.id());
        if (held == null || batch.index() != held.steps.size()) {
            // A repeat from a producer's retry, or a step after a gap, which its batch can never close.
            return Optional.empty();
        }
        held.steps.add(event.step());
        held.lastHeard = timestamp;
        if (held.steps.size() < batch.size()) {
            return Optional.empty();
        }
        open.remove(batch.id());
        Long base = batch.baseRevision();
        return base == null || base == revision
                ? Optional.of(commit(held.steps, event, offset, timestamp))
                : Optional.empty();
    }

    private Change commit(List<Step> steps, GalleryEvent last, long offset, long timestamp) {
        int added = 0;
        int replaced = 0;
        int removed = 0;
        ByteBuffer modelBefore = model;
        for (Step step : steps) {
            if (step instanceof Teach teach) {
                // An entry that is taught again unchanged stays the same object, and what was derived from it is kept.
                Shape old = entries.get(teach.entry().id());
                if (!teach.entry().equals(old)) {
                    entries.remove(teach.entry().id());
                    entries.put(teach.entry().id(), teach.entry());
                    added += old == null ? 1 : 0;
                    replaced += old == null ? 0 : 1;
                }
            } else if (step instanceof Remove remove) {
                removed += entries.remove(remove.entryId()) == null ? 0 : 1;
            } else if (step instanceof GalleryEvent.SetCamera camera) {
                cameras.compute(camera.name(), (name, old) -> camera.json());
            } else if (step instanceof GalleryEvent.SetRecipe set) {
                recipes = recipes.after(set);
            } else if (step instanceof GalleryEvent.UseRecipe use) {
                recipes = recipes.after(use);
            } else if (step instanceof GalleryEvent.SetStation set) {
                stations.compute(Shape.composed(set.name()), (name, old) -> set.station());
            } else if (step instanceof GalleryEvent.Clear) {
                removed += entries.size();
                entries.clear();
                cameras.clear();
                stations.clear();
                recipes = Recipes.NONE;
                open.clear();
                model = null;
                doubt = null;
            } else {
                model = ((SetModel) step).model();
            }
        }
        revision = offset + 1;
        state = null;
        Batch batch = last.batch();
        return new Change(
                revision,
                Instant.ofEpochMilli(timestamp),
                batch == null ? null : batch.id(),
                last.note(),
                added,
                replaced,
                removed,
                !Objects.equals(model, modelBefore),
                entries.size());
    }

    public Optional<Doubt> doubt() {
        return Optional.ofNullable(doubt);
    }

    /** The text of each calibration by its name, at less cost than the whole {@link #state}. */
    public Map<String, String> cameras() {
        return Map.copyOf(cameras);
    }

    public Recipes recipes() {
        return recipes;
    }

    public long revision() {
        return revision;
    }

    /** A copy that later events do not change. It shares the entries, and is made once for a revision. */
    public GalleryState state() {
        if (state == null) {
            state = new GalleryState(
                    revision, List.copyOf(entries.values()), model, Map.copyOf(cameras), recipes, Map.copyOf(stations));
        }
        return state;
    }
}
