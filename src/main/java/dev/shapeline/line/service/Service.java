package dev.shapeline.line.service;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.LineMetrics;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.line.web.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance of the sorting service: one {@link Session} after another, and between them the wait until sorting is
 * safe again. It reports its status from construction on, so that HTTP can be up before the broker is. {@link #start} is
 * called once; every other method may be called at any time, from any thread.
 */
public final class Service implements Status, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final long RETRY_MS = 500;

    /** Added to the session timeout, after which the brokers drop an instance that was killed. */
    private static final Duration RIVAL_MARGIN = Duration.ofSeconds(5);

    private final MatchSettings matching;
    private final Observer observer;
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final LineMetrics metrics;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Duration warmUpBudget;
    private volatile CompletableFuture<Void> warm = CompletableFuture.completedFuture(null);
    private volatile boolean started;
    private volatile @Nullable Session session;

    /** Why no session is running, or null while one is. */
    private volatile @Nullable String waiting = "starting";

    /** Of the settings, those that say where Kafka is are not read. */
    public Service(Settings settings, MatchSettings matching, Observer observer) {
        settings.requireGuards();
        this.matching = matching;
        this.observer = observer;
        metrics = new LineMetrics(meters, StreamsSettings.isTransactional(settings));
        new JvmMemoryMetrics().bindTo(meters);
        metrics.gauge("ready", "1 while /ready answers 200", () -> notReady().isEmpty() ? 1 : 0);
        warmUpBudget = settings.millis(Setting.WARMUP_MS);
    }

    /** Begins to warm up with made-up entries and parts, on another thread. No contour is decided until that has ended. */
    public void warmUp(List<Shape> entries, Supplier<Shape> parts) {
        warm = CompletableFuture.runAsync(
                        () -> WarmUp.run(matching, entries, parts, warmUpBudget, ended::isDone),
                        Background.threads("warm-up", ended))
                .exceptionally(fault -> {
                    LOG.warn("The warm-up was cut short: {}", fault.getMessage());
                    return null;
                });
    }

    /**
     * Creates missing topics and schemas, starts the topology, and blocks until the service has been ready.
     *
     * @throws RuntimeException with a one-line message, when it cannot start
     */
    public void start(Cluster cluster) {
        start(cluster, () -> {});
    }

    /**
     * The same, with a last step of warming up. Contours are answered while it runs, but the service calls itself ready only once
     * it has ended or a contour has come.
     */
    public void start(Cluster cluster, Runnable lastStep) {
        new TopicSetup(cluster).all();
        if (new TopicSetup(cluster).risksGallery()) {
            LOG.warn(
                    "A power cut can undo a confirmed change: set flush.messages=1 on {}",
                    cluster.topics().gallery());
        }

        Background.threads("sessions", ended).execute(() -> runSessions(cluster));
        awaitSorting();
        String contours = cluster.topics().contours().name();
        if (new TopicSetup(cluster).trustsSendersClocks(contours)) {
            LOG.warn(
                    "A camera with a wrong clock can lose contours: set message.timestamp.type=LogAppendTime on {}",
                    contours);
        }
        lastStep.run();
        awaitSorting();
        started = true;
    }

    private void awaitSorting() {
        while (notSorting().isPresent()) {
            if (ended.isDone()) {
                awaitEnd();
                throw new CancellationException("stopped while starting");
            }
            Background.pause(20);
        }
    }

    private void runSessions(Cluster cluster) {
        Settings settings = cluster.settings();
        long readBeforeLoss = 0;
        while (!ended.isDone()) {
            refuseRivals(cluster);
            markLostChanges(cluster, readBeforeLoss);
            if (StreamsSettings.resumes(settings)) {
                StartingOffsets.settle(cluster, StreamsSettings.group(settings), metrics::lost);
            }
            Session next = new Session(cluster, matching, metrics, observer);
            warm.join();
            if (adopt(next)) {
                waitFor(next.run());
            }
            next.close();
            readBeforeLoss = next.readBeforeLoss();
            awaitRecovery(cluster);
            if (!ended.isDone()) {
                LOG.info("Starting again");
            }
        }
    }

    /** No sorting begins while this cannot be done. */
    private void markLostChanges(Cluster cluster, long read) {
        while (!ended.isDone()) {
            try {
                LostChanges.mark(cluster, read);
                return;
            } catch (ClusterException | RegistryException | KafkaException e) {
                waitFor(String.valueOf(e.getMessage()));
                awaitRecovery(cluster);
                Background.pause(RETRY_MS);
            }
        }
    }

    private void awaitRecovery(Cluster cluster) {
        Recovery recovery = new Recovery(cluster, metrics);
        while (!ended.isDone() && recovery.obstacle().map(this::waitFor).isPresent()) {
            Background.pause(RETRY_MS);
        }
    }

    /** It ends rather than stands by, since it would otherwise take over the line whenever the others restart. */
    private void refuseRivals(Cluster cluster) {
        Peers peers = new Peers(cluster, matching);
        long deadline = System.nanoTime()
                + StreamsSettings.sessionTimeout(cluster.settings())
                        .plus(RIVAL_MARGIN)
                        .toNanos();
        for (Optional<String> rival = peers.rival(); rival.isPresent() && !ended.isDone(); rival = peers.rival()) {
            if (System.nanoTime() - deadline > 0) {
                throw new ClusterException(rival.get());
            }
            waiting = rival.get();
            Background.pause(RETRY_MS);
        }
    }

    private synchronized boolean adopt(Session next) {
        session = next;
        waiting = null;
        return !ended.isDone();
    }

    private String waitFor(String reason) {
        if (!reason.equals(waiting) && !ended.isDone()) {
            LOG.warn("Not sorting: {}", reason);
        }
        waiting = reason;
        return reason;
    }

    /** The gallery that this instance decides with, once it has one. */
    public Optional<Pipeline> pipeline() {
        return Optional.ofNullable(session).flatMap(now -> now.store().current());
    }

    /**
     * The same, after waiting as a contour does for its {@code minGalleryRevision}.
     *
     * @throws CancellationException when the sorting stops meanwhile
     */
    public Optional<Pipeline> pipeline(long minRevision) {
        return Optional.ofNullable(session).flatMap(now -> now.store().atLeast(minRevision));
    }

    /** For the series of whatever runs beside the sorting. */
    public MeterRegistry meters() {
        return meters;
    }

    /** Blocks until the service is closed, or throws the fault that stopped it. */
    public void awaitEnd() {
        try {
            ended.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof ClusterException || e.getCause() instanceof RegistryException) {
                throw (RuntimeException) e.getCause();
            }
            throw new ClusterException("the service has stopped", e);
        }
    }

    @Override
    public boolean isLive() {
        return !ended.isCompletedExceptionally();
    }

    @Override
    public Optional<String> notReady() {
        return notSorting().or(() -> started || hasAnswered() ? Optional.empty() : Optional.of("warming up"));
    }

    public boolean hasAnswered() {
        return metrics.hasAnswered();
    }

    /** Why a contour would not be answered now, or nothing when it would. */
    public Optional<String> notSorting() {
        String reason = ended.isDone() ? "stopped" : waiting;
        return reason != null ? Optional.of(reason) : requireNonNull(session).notReady();
    }

    /** Why parts have lately got no bin although the service runs: their size cannot be checked. */
    public Optional<String> sizeTrouble() {
        return metrics.sizeTrouble();
    }

    /** What is wrong with the cameras whose parts this instance follows. */
    public Map<String, String> cameraTroubles() {
        return metrics.cameras().troubles();
    }

    @Override
    public String metrics() {
        return meters.scrape();
    }

    @Override
    public Optional<String> topology() {
        return Optional.ofNullable(session).map(Session::topology);
    }

    /** Commits what has been answered, and hands this instance's partitions to the others. */
    @Override
    public synchronized void close() {
        ended.complete(null);
        Session now = session;
        if (now != null) {
            now.close();
        }
    }
}
