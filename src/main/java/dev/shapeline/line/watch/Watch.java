package dev.shapeline.line.watch;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicIdentity;
import dev.shapeline.line.settings.Setting;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the watch beside the sorting, on threads of its own. Whatever goes wrong shows as a trouble and is tried again, and
 * no method throws for it or waits for it.
 */
public final class Watch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final Duration LOOK = Duration.ofMillis(500);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    private final LiveView view = new LiveView();
    private final WatchMetrics metrics;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable String trouble;
    private @Nullable WatchStreams running;

    public Watch(MeterRegistry meters) {
        metrics = new WatchMetrics(meters, () -> trouble == null);
    }

    public WatchView view() {
        return view;
    }

    /** The line's topics must exist. */
    public void start(Cluster cluster) {
        view.connect(cluster);
        Thread thread = new Thread(() -> keepRunning(cluster), "watch");
        thread.setDaemon(true);
        thread.start();
    }

    /** What is wrong now, under the name "watch". */
    public Map<String, String> troubles() {
        String now = trouble;
        return now == null ? Map.of() : Map.of("watch", now);
    }

    private void keepRunning(Cluster cluster) {
        Duration retry = FIRST_RETRY;
        do {
            try {
                run(cluster);
            } catch (RuntimeException e) {
                retry = trouble == null ? FIRST_RETRY : Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
                report((e instanceof ClusterException ? e : new ClusterException("it has failed", e)).getMessage());
            }
        } while (!awaitClose(retry));
    }

    /** Runs the topology, unless that is left to other processes, and follows what it writes, until the watch is closed or something fails. */
    private void run(Cluster cluster) {
        TopicIdentity topics = new TopicIdentity(cluster);
        WatchOutputs outputs = new WatchOutputs();
        try (WatchStreams streams = cluster.settings().isOn(Setting.WATCH_LOCAL) ? new WatchStreams(cluster) : null;
                TopicTail<?> totals = outputs.totalsTail(cluster);
                TopicTail<?> windows = outputs.windowTail(cluster);
                TopicTail<?> alerts = outputs.alertTail(cluster);
                TopicTail<?> groups = outputs.groupTail(cluster)) {
            adopt(streams);
            do {
                List.of(totals, windows, alerts, groups).forEach(TopicTail::catchUp);
                view.show(outputs);
                metrics.update(outputs);
                topics.change().ifPresent(change -> {
                    throw new ClusterException(change);
                });
                if (streams == null) {
                    report(elsewhere(cluster));
                } else {
                    streams.check(this::report);
                }
            } while (!awaitClose(LOOK));
        }
    }

    /** Why no other process can be seen to do the work, if none can. What it has written stays readable long after it has ended. */
    private static @Nullable String elsewhere(Cluster cluster) {
        try {
            return cluster.members(WatchStreams.group(cluster.settings())).isEmpty()
                    ? "no process runs it: start 'shapeline watch', or set watch.local=true"
                    : null;
        } catch (ClusterException e) {
            return e.getMessage();
        }
    }

    private synchronized void adopt(@Nullable WatchStreams streams) {
        if (streams != null && closed.getCount() > 0) {
            running = streams;
            streams.start();
        }
    }

    private void report(@Nullable String now) {
        if (closed.getCount() > 0 && !Objects.equals(now, trouble)) {
            if (now == null) {
                LOG.info("The watch is running again");
            } else {
                LOG.warn("Sorting goes on, but the watch has a trouble: {}", now);
            }
            trouble = now;
        }
    }

    private boolean awaitClose(Duration limit) {
        try {
            return closed.await(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** Commits, and hands the work to another instance. */
    @Override
    public synchronized void close() {
        closed.countDown();
        if (running != null) {
            running.close();
        }
    }
}
