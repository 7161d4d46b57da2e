package dev.shapeline.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Holds what has been started, and closes it, last first. Safe on any thread. */
class Started implements AutoCloseable {
    private final Deque<AutoCloseable> things = new ArrayDeque<>();
    private volatile boolean closed;

    /** Starts something and keeps it for closing. A close that comes meanwhile waits for it. */
    final synchronized <T extends AutoCloseable> T start(Supplier<T> starter) {
        requireOpen();
        T thing = starter.get();
        things.push(thing);
        return thing;
    }

    /** Throws {@link CancellationException} once a close has begun. */
    final void requireOpen() {
        if (closed) {
            throw new CancellationException("stopped");
        }
    }

    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            while (!things.isEmpty()) {
                try {
                    things.pop().close();
                } catch (Exception e) {
                    Messages.warn("a part of the service did not close: " + e);
                }
            }
        }
    }
}
