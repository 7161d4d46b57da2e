package dev.shapeline.line.client;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sends any number of shapes, and hands over their outcomes in the order sent. Call it from one thread; the listener runs
 * on another.
 */
public final class Conversation implements AutoCloseable {
    private static final int MOST_OWED = 2_000;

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

    private long sent;

    /** Gets the outcomes. What it throws ends the conversation. */
    public interface Listener {
        void accept(Outcome outcome);

        /** Everything that can be handed over by now has been. */
        default void idle() {}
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
        CompletableFuture<Outcome> outcome = outcomes.expect(sending, sent);
        sending.send(Contour.of(shape, 0), sent++, outcome::completeExceptionally);
        sending.check();
        owed.incrementAndGet();
        handed.add(handed.getLast().thenRunAsync(() -> hand(outcome), handing));
    }

    /** Blocks until the listener has had every outcome, or throws {@link ClusterException} when patience runs out. */
    public void finish() {
        await(handed.getLast());
    }

    private void hand(CompletableFuture<Outcome> outcome) {
        if (!outcome.isDone()) {
            listener.idle();
        }
        listener.accept(
                outcome.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).join());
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
