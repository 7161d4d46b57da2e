package dev.shapeline.line.service;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.Backlog;
import dev.shapeline.line.kafka.BoundedConsumer;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicIdentity;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.GalleryStore;
import dev.shapeline.line.sorting.Host;
import dev.shapeline.line.sorting.LineMetrics;
import dev.shapeline.line.sorting.Observer;
import dev.shapeline.line.sorting.SortingTopology;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of the topology, on one set of topics and a gallery that is beyond doubt. When either no longer holds it stops
 * deciding and leaves the group, so that an instance that can answer gets its partitions.
 */
final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);

    /** Also the longest that a gallery is used after its topic has been deleted. */
    static final long WATCH_MS = 250;

    private static final int WATCHES_PER_LAG = 4;
    /** A rebalance this short only delays some answers. One follows most starts, and each instance that joins. */
    private static final Duration BRIEF_REBALANCE = Duration.ofSeconds(2);

    /** Completed with why the deciding has stopped, or with a fault. */
    private final CompletableFuture<String> end = new CompletableFuture<>();

    private final Cluster cluster;
    private final LineMetrics metrics;
    private final TopicIdentity topics;
    private final Backlog backlog;
    private final Peers peers;
    private final PatientRegistry registry;
    private final GalleryStore store;
    private final StallDetector stalls;
    private final String topology;
    private final KafkaStreams streams;
    private volatile @Nullable String brokerFault;
    private volatile long readBeforeLoss;
    /** When the topology was last known to run, by {@link System#nanoTime}. */
    private volatile long ranAt = System.nanoTime() - BRIEF_REBALANCE.toNanos();

    /** Registers the schemas. The topics must exist. */
    Session(Cluster cluster, MatchSettings matching, LineMetrics metrics, Observer observer) {
        Settings settings = cluster.settings();
        Properties config = StreamsSettings.of(settings);

        this.cluster = cluster;
        this.metrics = metrics;
        stalls = new StallDetector(settings.millis(Setting.STALL_MS));
        topics = new TopicIdentity(cluster);
        backlog = new Backlog(cluster, StreamsSettings.group(settings));
        peers = new Peers(cluster, matching);
        registry = new PatientRegistry(cluster.registry());
        Topics patient = new Topics(cluster.topics().prefix(), registry);
        if (settings.isOn(Setting.AUTO_REGISTER_SCHEMAS)) {
            // For senders that may not register schemas themselves.
            patient.contours().register();
            patient.gallery().register();
        }
        Host host = new Host(
                RecordLimits.of(settings),
                StreamsSettings.galleryWait(settings),
                metrics,
                observer,
                Background.threads("gallery-indexer", end),
                end::complete,
                new TopicSetup(cluster)::window,
                StreamsSettings.resumes(settings));
        SortingTopology sorting = new SortingTopology(patient, matching, host);
        store = sorting.store();
        Topology built = sorting.addTo(new StreamsBuilder()).build();
        topology = built.describe().toString();
        try {
            streams = new KafkaStreams(built, config, new Clients());
        } catch (KafkaException e) {
            throw new ClusterException("cannot start the service", e);
        }
        streams.setUncaughtExceptionHandler(fault -> {
            end.completeExceptionally(fault);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
        streams.setStateListener((state, before) -> {
            if (state == KafkaStreams.State.RUNNING || before == KafkaStreams.State.RUNNING) {
                ranAt = System.nanoTime();
            }
            if (state == KafkaStreams.State.ERROR || state == KafkaStreams.State.NOT_RUNNING) {
                end.completeExceptionally(new IllegalStateException("Kafka Streams is in the state " + state));
            }
        });
        streams.setGlobalStateRestoreListener(
                new IndexBeforeJoining(store, settings.millis(Setting.WARMUP_MS), end::isDone));
    }

    /**
     * Sorts until it is closed or has to stop, and returns the reason.
     *
     * @throws RuntimeException for a fault that no waiting can mend
     */
    String run() {
        try {
            streams.start();
            store.restored();
        } catch (KafkaException | IllegalStateException e) {
            end.completeExceptionally(new ClusterException("cannot start the service", e));
        }
        for (int round = 0; !end.isDone(); round++) {
            watch(round % WATCHES_PER_LAG == 0);
            Background.pause(WATCH_MS);
        }
        try {
            return end.join();
        } catch (CompletionException fault) {
            // Kafka Streams may be the first to stumble over a deleted topic.
            try {
                return topics.change().orElseThrow(() -> fault);
            } catch (ClusterException unreachable) {
                fault.addSuppressed(unreachable);
                throw fault;
            }
        }
    }

    /** Kafka Streams stays RUNNING through an outage of the brokers or the loss of a topic, so they have to be asked. */
    private void watch(boolean withLag) {
        try {
            topics.change().ifPresent(this::halt);
            if (!end.isDone() && (withLag || brokerFault != null)) {
                // A topic that has just been made again is shorter too.
                if (topics.hasLostGallery(store.position()) && topics.change().isEmpty()) {
                    galleryCut();
                }
                metrics.lag(backlog.records());
            }
            brokerFault = null;
        } catch (ClusterException e) {
            if (brokerFault == null && !end.isDone()) {
                LOG.warn("{}", e.getMessage());
            }
            brokerFault = e.getMessage();
        }
    }

    private void galleryCut() {
        readBeforeLoss = store.position();
        halt("the topic " + cluster.topics().gallery() + " has lost its last records");
    }

    private void halt(String reason) {
        store.distrust();
        end.complete(reason);
    }

    /** Holds the calling thread until the brokers have said that there is no objection, or the session has ended. */
    private void confirm(Supplier<Optional<String>> objection) {
        while (!end.isDone()) {
            try {
                objection.get().ifPresent(this::halt);
                return;
            } catch (ClusterException unreachable) {
                Background.pause(WATCH_MS);
            }
        }
    }

    /** Why contours are not being answered, if they are not. */
    Optional<String> notReady() {
        if (end.isDone()) {
            return Optional.of(end.exceptionally(fault -> "stopped").join());
        }
        return registry.outage()
                .or(() -> store.isIndexed() ? Optional.empty() : Optional.of("restoring the gallery"))
                .or(() -> Optional.ofNullable(brokerFault))
                .or(stalls::stall)
                .or(() -> hasPartitions() ? Optional.empty() : Optional.of("waiting for partitions"));
    }

    private boolean hasPartitions() {
        return streams.state() == KafkaStreams.State.RUNNING || System.nanoTime() - ranAt < BRIEF_REBALANCE.toNanos();
    }

    /** How far the gallery log had been read when it was found to have lost some of that; else 0. */
    long readBeforeLoss() {
        return readBeforeLoss;
    }

    GalleryStore store() {
        return store;
    }

    String topology() {
        return topology;
    }

    /** Commits what has been answered, and hands this instance's partitions to the others. */
    @Override
    public void close() {
        end.complete("stopped");
        registry.stop();
        store.close();
        streams.close(CloseOptions.timeout(CLOSE_TIMEOUT)
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    }

    private final class Clients implements KafkaClientSupplier {

        @Override
        public Admin getAdmin(Map<String, Object> config) {
            return Admin.create(config);
        }

        @Override
        public OutputProducer getProducer(Map<String, Object> config) {
            return new OutputProducer(config, metrics, stalls);
        }

        @Override
        public ContourConsumer getConsumer(Map<String, Object> config) {
            return new ContourConsumer(
                    peers.introduced(config),
                    () -> confirm(peers::seniorRival),
                    end::isDone,
                    (partition, last) -> StartingOffsets.afterLoss(cluster, partition, last),
                    metrics,
                    stalls);
        }

        @Override
        public BoundedConsumer getRestoreConsumer(Map<String, Object> config) {
            return new BoundedConsumer(config);
        }

        @Override
        public GalleryConsumer getGlobalConsumer(Map<String, Object> config) {
            return new GalleryConsumer(
                    config,
                    () -> {
                        confirm(topics::change);
                        return !end.isDone();
                    },
                    Session.this::galleryCut);
        }
    }
}
