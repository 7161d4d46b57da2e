package dev.shapeline.line.client;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.core.gallery.CameraHistory;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.RecipeHistory;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.line.event.GalleryReader;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.line.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The one reader of a gallery log: on its topic or in a recording, at its end or at any revision. It passes over, and stops at, the
 * same records as the service does. It keeps the latest gallery and a few earlier ones, and reads the log again for any other. Use
 * it from one thread at a time.
 */
public final class History {
    /** Answers come in about the order of time, but partitions that lag meet older revisions than their neighbours. */
    private static final int KEPT_REVISIONS = 8;

    /** The records of a gallery log. */
    public interface Log {
        /** The offset after the last one. */
        long end();

        /** Hands over those from one offset up to but not including another. */
        void read(long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> sink);
    }

    private final Log log;
    private final GalleryReader events;
    private final Cache<Long, Revision> revisions = Caffeine.newBuilder()
            .maximumSize(KEPT_REVISIONS)
            .executor(Runnable::run)
            .build();
    private final Cursor head = new Cursor();
    private Cursor past = new Cursor();

    /** The fold of the log up to an offset. */
    private final class Cursor {
        final GalleryFold fold = new GalleryFold();
        final List<GalleryFold.Change> changes = new ArrayList<>();
        final List<CameraHistory.Era> eras = new ArrayList<>();
        final List<RecipeHistory.Era> recipeEras = new ArrayList<>();
        long position;
        long rejected;

        @Nullable
        ConsumerRecord<byte[], byte[]> doubted;

        void readTo(long offset) {
            if (offset > position) {
                log.read(position, offset, this::take);
                position = offset;
            }
        }

        private void note(GalleryFold.Change change) {
            changes.add(change);
            Map<String, String> cameras = fold.cameras();
            if (!cameras.equals(
                    eras.isEmpty() ? Map.of() : eras.get(eras.size() - 1).cameras())) {
                eras.add(new CameraHistory.Era(change.revision(), change.time().toEpochMilli(), cameras));
            }
            Recipes recipes = fold.recipes();
            if (!recipes.equals(
                    recipeEras.isEmpty()
                            ? Recipes.NONE
                            : recipeEras.get(recipeEras.size() - 1).recipes())) {
                recipeEras.add(
                        new RecipeHistory.Era(change.revision(), change.time().toEpochMilli(), recipes));
            }
        }

        private void take(ConsumerRecord<byte[], byte[]> record) {
            try {
                fold.apply(events.read(record.key(), record.value()), record.offset(), record.timestamp())
                        .ifPresent(this::note);
            } catch (UndecodableException junk) {
                rejected++;
            }
            doubted = fold.doubt()
                    .map(doubt -> doubt.offset() == record.offset() ? record : doubted)
                    .orElse(null);
            position = record.offset() + 1;
        }
    }

    public History(Log log, Registry registry) {
        this(log, new GalleryReader(registry));
    }

    History(Log log, GalleryReader events) {
        this.log = log;
        this.events = events;
    }

    /** Reads on to the log's present end, and says why the gallery is in doubt there, if it is. */
    public Optional<String> doubt() {
        head.readTo(log.end());
        return head.fold.doubt().map(GalleryFold.Doubt::explanation);
    }

    /** Throws {@link IllegalArgumentException} when the gallery is in doubt at the log's present end. */
    public GalleryState latest() {
        doubt();
        return certain(head, Long.MAX_VALUE);
    }

    /** Throws {@link IllegalArgumentException} when the gallery never had that revision, or is in doubt at it. */
    public GalleryState at(long revision) {
        Cursor cursor = cursorAt(revision);
        certain(cursor, revision);
        return exactly(cursor, revision);
    }

    /** The same, made ready for looking entries up. */
    public Revision revision(long number) {
        return requireNonNull(revisions.get(number, any -> new Revision(at(number))));
    }

    /** The gallery at a revision, from those records alone that can be read. */
    GalleryState readableAt(long revision) {
        return exactly(cursorAt(revision), revision);
    }

    /** Up to the log's present end. */
    public CameraHistory cameras() {
        doubt();
        return new CameraHistory(List.copyOf(head.eras));
    }

    /** Up to the log's present end. */
    public RecipeHistory recipes() {
        doubt();
        return new RecipeHistory(List.copyOf(head.recipeEras));
    }

    /** The changes read so far, oldest first. */
    List<GalleryFold.Change> changes() {
        return head.changes;
    }

    /** How many of the records read so far were passed over. */
    public long rejected() {
        return head.rejected;
    }

    /** Whether reading anew would give something else: the log has lost its last records, or one that raised a doubt can be read. */
    boolean isOutdated() {
        ConsumerRecord<byte[], byte[]> doubted = head.doubted;
        try {
            return log.end() < head.position
                    || (doubted != null
                            && !(events.read(doubted.key(), doubted.value()).step()
                                    instanceof GalleryEvent.Unreadable));
        } catch (UndecodableException junk) {
            return true;
        }
    }

    private Cursor cursorAt(long revision) {
        if (revision > head.position) {
            head.readTo(Math.min(revision, log.end()));
        }
        if (revision >= head.fold.revision()) {
            return head;
        }
        past = past.fold.revision() > revision ? new Cursor() : past;
        past.readTo(revision);
        return past;
    }

    private static GalleryState certain(Cursor cursor, long revision) {
        cursor.fold.doubt().filter(doubt -> doubt.offset() < revision).ifPresent(doubt -> {
            throw new IllegalArgumentException(doubt.explanation());
        });
        return cursor.fold.state();
    }

    private static GalleryState exactly(Cursor cursor, long revision) {
        if (cursor.fold.revision() != revision) {
            throw new IllegalArgumentException("the gallery has no revision " + revision
                    + ": the last one before it is " + cursor.fold.revision());
        }
        return cursor.fold.state();
    }
}
