package dev.shapeline.line;

import dev.shapeline.line.kafka.Cluster;
import io.javalin.config.RoutesConfig;
import java.util.Map;

/** Something that runs beside the sorting, and never holds it up. Its methods are called in the order given here. */
public interface Companion extends AutoCloseable {
    /** Adds its routes, which can be called before the broker is up. */
    default void mount(RoutesConfig routes) {}

    /** The line's topics exist, and the sorting is about to start. */
    default void connect(Cluster cluster) {}

    /** The sorting has become ready. */
    default void start(Cluster cluster) {}

    /** What is wrong now, under short names such as "mqtt". It never blocks, and may be called at any time. */
    Map<String, String> troubles();

    @Override
    void close();
}
