package dev.shapeline.line.sorting;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.event.GalleryReader;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.event.UndecodableException;
import dev.shapeline.support.TerminalText;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The global state store. It folds the gallery log on the thread that reads it, indexes each new revision on a thread of
 * its own, and meanwhile gives the stream threads the revision before, without a lock. It lives in memory and is rebuilt
 * from the log at each start; nothing is indexed until {@link #restored}, so that this takes one pass.
 */
public final class GalleryStore implements StateStore {
    static final String NAME = "gallery-store";

    private static final Logger LOG = LoggerFactory.getLogger(GalleryStore.class);

    private final GalleryReader events;
    private final GalleryIndexer indexer;
    private final Host host;

    /** In the log, the revisions of a made-up line would pass for those of the real one. */
    private final boolean madeUp;

    private final GalleryFold fold = new GalleryFold();

    /** The offset after the last record read. */
    private long position;

    /** Contours that ask for this much or more do not wait again, until the log gets there. */
    private long givenUp = Long.MAX_VALUE;

    /** No contour is decided with a gallery from before this offset. */
    private volatile long floor;

    private boolean restoring = true;
    private boolean building;
    private volatile boolean closed;
    private volatile @Nullable Settled settled;

    /** A gallery that holds every change in the log before an offset. */
    private record Settled(Pipeline pipeline, long position) {}

    GalleryStore(MatchSettings settings, Topics topics, Host host) {
        this.host = host;
        this.events = new GalleryReader(topics.registry());
        this.madeUp = Topics.isMadeUp(topics.gallery().name());
        this.indexer = new GalleryIndexer(settings, this::reject);
    }

    /** Takes the next record of the log. Junk is counted and passed over. Blocks while the registry is down. */
    void accept(byte @Nullable [] key, byte @Nullable [] value, long offset, long timestamp) {
        if (key != null && events.needsRegistry(value)) {
            // The registry may take any time, and the record may remove a part.
            holdUntil(offset + 1);
        }
        GalleryEvent event = null;
        try {
            event = events.read(key, value);
        } catch (UndecodableException e) {
            reject("the record at offset " + offset + " is passed over: " + e.getMessage());
        }
        synchronized (this) {
            if (event != null) {
                fold.apply(event, offset, timestamp);
            }
            // A record without a key may be meant as a change, and a contour that names it must not be decided without
            // it.
            position = key == null ? position : offset + 1;
            if (position >= givenUp) {
                givenUp = Long.MAX_VALUE;
            }
            catchUp();
        }
    }

    /** Says that the log has been read to its end, so that indexing may begin. */
    public synchronized void restored() {
        restoring = false;
        catchUp();
    }

    /** Gives no gallery from now on. */
    public void distrust() {
        holdUntil(Long.MAX_VALUE);
    }

    private synchronized void holdUntil(long offset) {
        floor = Math.max(floor, offset);
    }

    /** The offset after the last record read. */
    public synchronized long position() {
        return position;
    }

    private synchronized void catchUp() {
        Settled now = settled;
        if (!restoring && fold.doubt().isPresent()) {
            distrust();
            host.doubts().accept(fold.doubt().get().explanation());
        } else if (now != null && now.pipeline().revision() == fold.revision()) {
            settled = new Settled(now.pipeline(), position);
            notifyAll();
        } else if (!restoring && !building && !closed) {
            building = true;
            host.indexing().execute(this::build);
        }
    }

    /** Indexes the newest revision. Those that came and went during the last build are never indexed. */
    private void build() {
        GalleryState state;
        long through;
        synchronized (this) {
            state = fold.state();
            through = position;
        }
        Pipeline pipeline = indexer.index(state);
        host.metrics().gallery(pipeline.revision(), pipeline.gallery().entries().size());
        host.observer().galleryChanged(pipeline);
        if (!madeUp) {
            LOG.info(
                    "Gallery revision {}: {} entries",
                    pipeline.revision(),
                    pipeline.gallery().entries().size());
        }
        synchronized (this) {
            settled = new Settled(pipeline, through);
            building = false;
            notifyAll();
            catchUp();
        }
    }

    /** Whether there is a gallery to match against. */
    public boolean isIndexed() {
        return settled != null;
    }

    /**
     * The newest gallery, once it is no older than a revision; or nothing if the log does not get there in time. Time
     * spent on restoring, indexing or waiting for the registry does not count, because that wait has a known end.
     *
     * @throws CancellationException when the store is closed meanwhile, or the gallery stays in doubt
     */
    public Optional<Pipeline> atLeast(long revision) {
        Settled now = settled;
        return now != null && now.position() >= Math.max(revision, floor)
                ? Optional.of(now.pipeline())
                : waitFor(revision);
    }

    /** The pipeline in effect, without waiting for one. */
    public Optional<Pipeline> current() {
        return Optional.ofNullable(settled).map(Settled::pipeline);
    }

    private synchronized Optional<Pipeline> waitFor(long revision) {
        long began = System.nanoTime();
        long since = began;
        while (!closed) {
            Settled now = settled;
            if (now != null && now.position() >= Math.max(revision, floor)) {
                return Optional.of(now.pipeline());
            }
            // The host gets the time to stop in good order first.
            if (!restoring
                    && fold.doubt().isPresent()
                    && System.nanoTime() - began >= host.galleryWait().toNanos()) {
                throw new CancellationException(fold.doubt().get().explanation());
            }
            if (now == null || position >= revision || floor > position) {
                since = System.nanoTime();
            } else if (revision >= givenUp
                    || System.nanoTime() - since >= host.galleryWait().toNanos()) {
                givenUp = Math.min(givenUp, revision);
                return Optional.empty();
            }
            try {
                wait(50);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        throw new CancellationException("stopped waiting for the gallery");
    }

    private void reject(String reason) {
        host.metrics().galleryRejection();
        LOG.warn("Gallery: {}", TerminalText.line(Refusal.brief(reason)));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        // Kafka Streams restores a global store by running its processor again, not through this callback.
        context.register(root, (key, value) -> {
            throw new IllegalStateException("the gallery cannot be restored without its offsets");
        });
    }

    @Override
    public void close() {
        closed = true;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return !closed;
    }
}
