package dev.shapeline.line.service;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The service's own threads. */
final class Background {
    private Background() {}

    /** Runs each task on a new thread, whose failure completes {@code end}. */
    static Executor threads(String name, CompletableFuture<?> end) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((failed, fault) -> end.completeExceptionally(fault));
            thread.start();
        };
    }

    static void pause(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
}
