package dev.shapeline.line.sorting;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.RecordLimits;
import dev.shapeline.line.kafka.Setting;
import dev.shapeline.line.kafka.Settings;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.kafka.Topics;
import dev.shapeline.line.kafka.wire.Codecs;
import dev.shapeline.line.kafka.wire.EventReader;
import dev.shapeline.line.kafka.wire.EventWriter;
import dev.shapeline.line.web.Status;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance of the sorting service. It reports its status from construction on, so that HTTP can be up before the
 * broker is. {@link #start} is called once; every other method may be called at any time, from any thread.
 */
public final class Service implements Status, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);

    private final Settings settings;
    private final MatchSettings matching;
    private final Observer observer;
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final LineMetrics metrics = new LineMetrics(meters);
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final CompletableFuture<Void> warm;
    private volatile @Nullable Running running;
    private volatile @Nullable String brokerFault;
    private volatile long lag;

    private record Running(KafkaStreams streams, GalleryStore store, PatientRegistry registry, String topology) {}

    /** Begins to warm up, on another thread. Of the settings, those that say where Kafka is are not read. */
    public Service(Settings settings, MatchSettings matching, Observer observer) {
        this.settings = settings;
        this.matching = matching;
        this.observer = observer;
        new JvmMemoryMetrics().bindTo(meters);
        metrics.gauge("lag.records", "Contours of the whole line past its committed offsets", () -> lag);
        metrics.gauge("ready", "1 while /ready answers 200", () -> notReady().isEmpty() ? 1 : 0);
        Duration budget = settings.millis(Setting.WARMUP_MS);
        warm = CompletableFuture.runAsync(() -> WarmUp.run(matching, budget, ended::isDone), background("warm-up"))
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
        Topics topics = cluster.topics();
        PatientRegistry registry = new PatientRegistry(cluster.registry());
        RecordLimits limits = RecordLimits.of(settings);
        Stages stages = new Stages(
                new EventReader<>(Codecs.CONTOUR, registry),
                EventWriter.of(Codecs.MATCH, topics.matches(), registry),
                limits,
                metrics,
                observer);
        DeadLetterMaker deadLetters = new DeadLetterMaker(
                EventWriter.of(Codecs.DEAD_LETTER, topics.deadLetters(), registry), limits, metrics);
        if (settings.isOn(Setting.AUTO_REGISTER_SCHEMAS)) {
            // For senders that may not register schemas themselves.
            EventWriter.of(Codecs.CONTOUR, topics.contours(), registry);
            EventWriter.of(Codecs.GALLERY, topics.gallery(), registry);
        }
        new TopicSetup(cluster).all();
        GalleryStore store = new GalleryStore(
                matching,
                registry,
                background("gallery-indexer"),
                settings.millis(Setting.GALLERY_WAIT_MS),
                metrics,
                observer);
        Topology topology = SortingTopology.of(topics, stages, store, deadLetters, metrics);
        Properties config = StreamsSettings.of(cluster.settings());
        warm.join();
        try {
            open(topology, config, store, registry).start();
        } catch (KafkaException e) {
            throw new ClusterException("cannot start the service", e);
        }
        store.restored();
        Backlog backlog = new Backlog(cluster, config.getProperty("application.id"));
        background("broker-watch").execute(() -> watch(backlog));
        while (notReady().isPresent()) {
            if (ended.isDone()) {
                awaitEnd();
                throw new CancellationException("stopped while starting");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    private synchronized KafkaStreams open(
            Topology topology, Properties config, GalleryStore store, PatientRegistry registry) {
        if (ended.isDone()) {
            throw new CancellationException("stopped while starting");
        }
        KafkaStreams streams = new KafkaStreams(topology, config);
        streams.setUncaughtExceptionHandler(fault -> {
            ended.completeExceptionally(fault);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
        streams.setStateListener((state, before) -> {
            if (state == KafkaStreams.State.ERROR || state == KafkaStreams.State.NOT_RUNNING) {
                ended.completeExceptionally(new IllegalStateException("Kafka Streams is in the state " + state));
            }
        });
        streams.setGlobalStateRestoreListener(new IndexBeforeJoining(store, ended::isDone));
        running = new Running(streams, store, registry, topology.describe().toString());
        return streams;
    }

    /** Blocks until the service is closed, or throws the fault that stopped it. */
    public void awaitEnd() {
        try {
            ended.join();
        } catch (CompletionException e) {
            throw new ClusterException("the service has stopped", e);
        }
    }

    /** Kafka Streams stays RUNNING through an outage of the brokers, so readiness has to ask them itself. */
    private void watch(Backlog backlog) {
        while (!ended.isDone()) {
            try {
                lag = backlog.records();
                brokerFault = null;
            } catch (ClusterException e) {
                if (brokerFault == null && !ended.isDone()) {
                    LOG.warn("{}", e.getMessage());
                }
                brokerFault = e.getMessage();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1_000));
        }
    }

    /** Runs each task on a new thread, whose failure ends the service. */
    private Executor background(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((failed, fault) -> ended.completeExceptionally(fault));
            thread.start();
        };
    }

    @Override
    public boolean isLive() {
        return !ended.isCompletedExceptionally();
    }

    @Override
    public Optional<String> notReady() {
        Running now = running;
        if (ended.isDone() || now == null) {
            return Optional.of(ended.isDone() ? "stopped" : "starting");
        }
        return now.registry().outage().or(() -> {
            if (!now.store().isIndexed()) {
                return Optional.of("restoring the gallery");
            }
            String fault = brokerFault;
            if (fault != null) {
                return Optional.of(fault);
            }
            boolean assigned = now.streams().state() == KafkaStreams.State.RUNNING;
            return assigned ? Optional.empty() : Optional.of("waiting for partitions");
        });
    }

    @Override
    public String metrics() {
        return meters.scrape();
    }

    @Override
    public Optional<String> topology() {
        return Optional.ofNullable(running).map(Running::topology);
    }

    /** Commits what has been answered, and hands this instance's partitions to the others. */
    @Override
    public synchronized void close() {
        ended.complete(null);
        Running now = running;
        if (now != null) {
            now.registry().stop();
            now.store().close();
            now.streams()
                    .close(CloseOptions.timeout(CLOSE_TIMEOUT)
                            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        }
    }
}
