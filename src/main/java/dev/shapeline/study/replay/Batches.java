package dev.shapeline.study.replay;

import dev.shapeline.support.OrderedPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** An {@link OrderedPool} for tasks so short that waking a thread for each would show. A task may yield nothing. */
final class Batches<R> implements AutoCloseable {
    private static final int TASKS = 16;
    private static final long BYTES = 256 << 10;

    private final OrderedPool<List<R>> pool;
    private List<Supplier<Optional<R>>> tasks = new ArrayList<>();
    private long bytes;

    Batches(int threads, Consumer<R> sink) {
        pool = new OrderedPool<>(threads, results -> results.forEach(sink));
    }

    /** Queues a task that holds about {@code size} bytes. */
    void submit(Supplier<Optional<R>> task, long size) {
        tasks.add(task);
        bytes += size;
        if (tasks.size() == TASKS || bytes > BYTES) {
            dispatch();
        }
    }

    private void dispatch() {
        List<Supplier<Optional<R>>> batch = tasks;
        long held = bytes;
        tasks = new ArrayList<>();
        bytes = 0;
        pool.submit(() -> batch.stream().flatMap(task -> task.get().stream()).toList(), held);
    }

    /** Blocks until every result has been delivered. */
    @Override
    public void close() {
        try (pool) {
            dispatch();
        }
    }
}
