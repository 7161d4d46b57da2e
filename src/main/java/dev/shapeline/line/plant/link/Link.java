package dev.shapeline.line.plant.link;

import java.util.Optional;

/**
 * One way by which parts come in or results go out. It works through the line's topics, on threads of its own, and so
 * never holds up the sorting. It starts when it is made, whether or not the other side is there.
 */
public interface Link extends AutoCloseable {
    /** What is wrong now. It never blocks. */
    Optional<String> trouble();

    @Override
    void close();
}
