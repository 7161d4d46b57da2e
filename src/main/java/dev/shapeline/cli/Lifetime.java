package dev.shapeline.cli;

import java.util.concurrent.Semaphore;

/**
 * Holds what a long-running command has started, and closes it, last first, when the command ends or the process gets
 * SIGTERM or Ctrl-C. A stop by signal ends with status 0, unless it cuts short what has to be finished.
 */
final class Lifetime extends Started {
    private final Thread hook = new Thread(this::onSignal, "shutdown");
    private volatile boolean unfinished;

    Lifetime() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** While this is true, a signal ends the process with the signal's own status. */
    void unfinished(boolean value) {
        unfinished = value;
    }

    private void onSignal() {
        boolean cutShort = unfinished;
        super.close();
        if (!cutShort) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** After a signal this never returns, so that the faults of a command whose parts are being closed go unreported. */
    @Override
    public void close() {
        super.close();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
