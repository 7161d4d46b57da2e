package dev.shapeline.line.client;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Sends any number of shapes, and hands over their outcomes in the order sent. Call it from one thread; the listener runs
 * on another. For the contours of frames it hands over the decisions on their parts instead.
 */
public final class Conversation implements AutoCloseable {
    private static final int MOST_OWED = 2_000;

    /** A further frame waits while so many are unanswered, or one is for so long: a live source then drops frames. */
    private static final int MOST_FRAMES_OWED = 16;

    private static final Duration FRAME_OWED = Duration.ofMillis(500);

    /** The longest wait for a part whose frames are all answered. */
    private static final Duration PART_OWED = Duration.ofSeconds(20);

    private final LineClient line;
    private final Sender.Sending sending;
    private final Outcomes outcomes;
    private final Duration patience;
    private final Listener listener;
    private final ExecutorService handing = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "answers");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicInteger owed = new AtomicInteger();

    /** Each ends when the listener has had one of the latest outcomes, or fails if one before it has. */
    private final Deque<CompletableFuture<Void>> handed =
            new ArrayDeque<>(List.of(CompletableFuture.completedFuture(null)));

    private final Deque<SentFrame> frames = new ArrayDeque<>();
    private @Nullable FollowedParts parts;

    /** Ends when the listener has had the latest part, or fails if it has failed for one. */
    private volatile CompletableFuture<Void> partsHanded = CompletableFuture.completedFuture(null);

    private long sent;

    private record SentFrame(@Nullable Long number, long sentAt, CompletableFuture<Void> answered) {}

    /** Gets the outcomes. What it throws ends the conversation. */
    public interface Listener {
        void accept(Outcome outcome);

        /** Everything that can be handed over by now has been. */
        default void idle() {}

        /** So many parts that the frames show have got no decision. */
        default void undecided(long count) {}
    }

    /** {@code patience} is the longest wait for the next outcome. The time that the listener takes does not count. */
    public Conversation(Cluster cluster, Duration patience, Listener listener) {
        this.patience = patience;
        this.listener = listener;
        line = new LineClient(cluster);
        try {
            outcomes = line.outcomes();
            sending = line.sender().begin();
        } catch (RuntimeException e) {
            line.close();
            throw e;
        }
    }

    /** Sends a shape, first waiting if too many are unanswered. */
    public void send(Shape shape) {
        while (handed.size() > MOST_OWED
                || (handed.size() > 1 && handed.getFirst().isDone())) {
            await(handed.removeFirst());
        }
        FollowedParts followed = shape.capture().isFrame() ? beforeFrame(shape) : null;
        CompletableFuture<Outcome> outcome = outcomes.expect(sending, sent);
        sending.send(Contour.of(shape, 0), sent++, outcome::completeExceptionally);
        sending.check();
        owed.incrementAndGet();
        Shape frame = followed == null ? null : shape;
        handed.add(handed.getLast().thenRunAsync(() -> hand(outcome, frame, followed), handing));
        if (followed != null && beginsFrame(shape)) {
            frames.add(new SentFrame(shape.capture().frameNumber(), System.nanoTime(), handed.getLast()));
        }
    }

    private boolean beginsFrame(Shape contour) {
        return frames.isEmpty()
                || !Objects.equals(frames.getLast().number, contour.capture().frameNumber());
    }

    private FollowedParts beforeFrame(Shape contour) {
        if (parts == null) {
            parts = new FollowedParts(
                    new Revision(GalleryClient.of(line.cluster()).latest()), this::handPart);
            outcomes.listen(parts);
        }
        parts.sending(contour);
        while (beginsFrame(contour)
                && !frames.isEmpty()
                && (frames.size() >= MOST_FRAMES_OWED
                        || System.nanoTime() - frames.getFirst().sentAt > FRAME_OWED.toNanos())) {
            await(frames.removeFirst().answered);
        }
        if (partsHanded.isCompletedExceptionally()) {
            await(partsHanded);
        }
        return parts;
    }

    private void handPart(Outcome part) {
        partsHanded = partsHanded.thenRunAsync(
                () -> {
                    listener.accept(part);
                    listener.idle();
                },
                handing);
    }

    /** Blocks until the listener has had every outcome, or throws {@link ClusterException} when patience runs out. */
    public void finish() {
        await(handed.getLast());
        if (parts == null) {
            return;
        }
        try {
            long missing = parts.await(patience.compareTo(PART_OWED) < 0 ? patience : PART_OWED);
            await(partsHanded);
            if (missing > 0) {
                listener.undecided(missing);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    private void hand(CompletableFuture<Outcome> outcome, @Nullable Shape frame, @Nullable FollowedParts followed) {
        if (!outcome.isDone()) {
            listener.idle();
        }
        Outcome reply =
                outcome.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).join();
        if (followed == null || frame == null || reply.event() == null) {
            listener.accept(reply);
        } else {
            followed.answered(frame, requireNonNull(reply.event()));
        }
        if (owed.decrementAndGet() == 0) {
            listener.idle();
        }
    }

    private void await(CompletableFuture<Void> turn) {
        try {
            Cluster.get(turn, "cannot deliver the answers");
        } catch (ClusterException e) {
            sending.check();
            throw e.isFor(TimeoutException.class)
                    ? new ClusterException("no answer on %s for %d s, with %d owed: is the service running?"
                            .formatted(line.cluster().topics().matches(), patience.toSeconds(), owed.get()))
                    : e;
        }
    }

    @Override
    public void close() {
        line.close();
        handing.shutdown();
    }
}
