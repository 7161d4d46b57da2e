package dev.shapeline.line.web;

import java.util.Optional;

/** What the service tells its operators. No method blocks. */
public interface Status {
    /** False once only a restart can help. */
    boolean isLive();

    /** Why the line should not be started, or nothing when contours are answered in their usual time. */
    Optional<String> notReady();

    /** In Prometheus's text format. */
    String metrics();

    /** Kafka Streams' description of the topology, once there is one. */
    Optional<String> topology();
}
