package dev.shapeline.bench;

/** A way into a line and back out of it, for ready-made events. Each is known by the time at which it was due. */
interface Loop extends AutoCloseable {
    /** Sends the next event, and returns its size. */
    int send(long due);

    @Override
    void close();
}
