package dev.shapeline.line.client;

import dev.shapeline.line.kafka.Cluster;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sender and the outcomes that the links of one process share. Each is started when it is first asked for. */
public final class LineClient implements AutoCloseable {
    private final Cluster cluster;
    private @Nullable Sender sender;
    private @Nullable Outcomes outcomes;

    public LineClient(Cluster cluster) {
        this.cluster = cluster;
    }

    public Cluster cluster() {
        return cluster;
    }

    public synchronized Sender sender() {
        sender = sender == null ? new Sender(cluster) : sender;
        return sender;
    }

    public synchronized Outcomes outcomes() {
        outcomes = outcomes == null ? new Outcomes(cluster) : outcomes;
        return outcomes;
    }

    /** Leaves the cluster open. */
    @Override
    public synchronized void close() {
        Optional.ofNullable(sender).ifPresent(Sender::close);
        Optional.ofNullable(outcomes).ifPresent(Outcomes::close);
    }
}
