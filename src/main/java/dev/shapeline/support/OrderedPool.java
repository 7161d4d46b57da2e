package dev.shapeline.support;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A parallel map that keeps the order of its input and holds a bounded amount of work.
 *
 * <p>One thread calls every method, and the consumer runs on that thread. When a task throws, the results before it are
 * delivered, the tasks after it are dropped, and the exception comes out of a later call. With one thread, tasks run
 * inside {@link #submit} and no thread is started.
 */
public final class OrderedPool<R> implements AutoCloseable {
    private static final int TASKS_PER_THREAD = 64;
    private static final long BYTES_HELD = 64 << 20;

    private record Task<R>(Future<R> result, long bytes) {}

    private final @Nullable ExecutorService workers;
    private final Consumer<? super R> consumer;
    private final int window;
    private final Deque<Task<R>> pending = new ArrayDeque<>();
    private long bytesHeld;

    public OrderedPool(int threads, Consumer<? super R> consumer) {
        this.workers = threads == 1 ? null : Executors.newFixedThreadPool(threads, OrderedPool::daemon);
        this.consumer = consumer;
        this.window = TASKS_PER_THREAD * threads;
    }

    /** Queues a task and delivers the results that are ready. Blocks while the pool is full. */
    public void submit(Supplier<R> task) {
        submit(task, 0);
    }

    /** As {@link #submit(Supplier)}, for a task that keeps about {@code bytes} of input in memory. */
    public void submit(Supplier<R> task, long bytes) {
        if (workers == null) {
            consumer.accept(task.get());
            return;
        }
        pending.add(new Task<>(workers.submit(task::get), bytes));
        bytesHeld += bytes;
        while (!pending.isEmpty()
                && (pending.size() >= window
                        || bytesHeld > BYTES_HELD
                        || pending.element().result().isDone())) {
            deliverFirst();
        }
    }

    /** Blocks until every result has been delivered. More tasks may follow. */
    public void drain() {
        while (!pending.isEmpty()) {
            deliverFirst();
        }
    }

    /** Drains, then stops the threads: work that was submitted before the caller failed is not lost. */
    @Override
    public void close() {
        try {
            drain();
        } finally {
            if (workers != null) {
                workers.shutdownNow();
            }
        }
    }

    private void deliverFirst() {
        Task<R> first = pending.remove();
        bytesHeld -= first.bytes();
        try {
            consumer.accept(await(first.result()));
        } catch (RuntimeException | Error e) {
            pending.forEach(task -> task.result().cancel(false));
            pending.clear();
            bytesHeld = 0;
            throw e;
        }
    }

    private R await(Future<R> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "shapeline-worker");
        thread.setDaemon(true);
        return thread;
    }

    /** Runs work whose parallel streams are to use no more than so many threads. */
    public static <T> T confine(int threads, Supplier<T> work) {
        ForkJoinPool pool = new ForkJoinPool(threads);
        try {
            return pool.submit(work::get).join();
        } catch (RuntimeException e) {
            // The pool throws a copy that has lost the message.
            throw e.getCause() instanceof RuntimeException cause && cause.getClass() == e.getClass() ? cause : e;
        } finally {
            pool.shutdown();
        }
    }
}
