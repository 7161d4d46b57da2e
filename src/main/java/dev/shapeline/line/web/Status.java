package dev.shapeline.line.web;

import java.util.Optional;

/** What the service tells its operators. No method blocks. */
public interface Status {
    /** False once only a restart can help. */
    boolean isLive();

    /** Why contours are not being answered, or nothing when they are. */
    Optional<String> notReady();

    /** In Prometheus's text format. */
    String metrics();

    /** Kafka Streams' description of the topology, once there is one. */
    Optional<String> topology();
}
