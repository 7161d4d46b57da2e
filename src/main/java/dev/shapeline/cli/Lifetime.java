package dev.shapeline.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Holds what a long-running command has started, and closes it, last first, when the command ends or the process gets
 * SIGTERM or Ctrl-C. A stop by signal ends with status 0, unless it cuts short what has to be finished.
 */
final class Lifetime implements AutoCloseable {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final Thread hook = new Thread(this::onSignal, "shutdown");
    private volatile boolean signalled;
    private volatile boolean unfinished;

    Lifetime() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Starts something and keeps it for closing. A signal that comes meanwhile waits for it. */
    <T extends AutoCloseable> T start(Supplier<T> starter) {
        synchronized (started) {
            if (signalled) {
                throw new CancellationException("stopped");
            }
            T thing = starter.get();
            started.push(thing);
            return thing;
        }
    }

    /** While this is true, a signal ends the process with the signal's own status. */
    void unfinished(boolean value) {
        unfinished = value;
    }

    private void onSignal() {
        signalled = true;
        boolean cutShort = unfinished;
        closeAll();
        if (!cutShort) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void closeAll() {
        synchronized (started) {
            while (!started.isEmpty()) {
                try {
                    started.pop().close();
                } catch (Exception e) {
                    Messages.warn("a part of the service did not close: " + e);
                }
            }
        }
    }

    /** After a signal this never returns, so that the faults of a command whose parts are being closed go unreported. */
    @Override
    public void close() {
        closeAll();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
