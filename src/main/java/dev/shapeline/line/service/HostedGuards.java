package dev.shapeline.line.service;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicIdentity;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.GalleryStore;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a topology in somebody else's application from sorting with a gallery that is not the line's. It stops, and never recovers. */
public final class HostedGuards {
    private static final Logger LOG = LoggerFactory.getLogger(HostedGuards.class);

    private HostedGuards() {}

    /** Call it before the topology starts. It watches the line's topics until the store is closed. */
    public static void start(Settings settings, GalleryStore store) {
        Cluster cluster = new Cluster(settings);
        try {
            LostChanges.mark(cluster, 0);
            TopicIdentity topics = new TopicIdentity(cluster);
            Background.threads("gallery-guard", new CompletableFuture<>()).execute(() -> {
                try (cluster) {
                    while (store.isOpen()) {
                        watch(cluster, topics, store);
                        Background.pause(Session.WATCH_MS);
                    }
                } catch (RuntimeException e) {
                    halt(store, e.toString());
                }
            });
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    private static void watch(Cluster cluster, TopicIdentity topics, GalleryStore store) {
        try {
            long read = store.position();
            // A topic that has just been made again is shorter too, so its identity is asked for afterwards as well.
            boolean shorter = topics.change().isEmpty() && topics.hasLostGallery(read);
            Optional<String> change = topics.change();
            if (change.isPresent()) {
                halt(store, change.get());
            } else if (shorter) {
                halt(store, "the topic " + cluster.topics().gallery() + " has lost its last records");
                LostChanges.mark(cluster, read);
            }
        } catch (ClusterException unreachable) {
            LOG.debug("Cannot look at the line's topics", unreachable);
        }
    }

    /** The stream thread that next asks for the gallery throws, and leaves its contour uncommitted. */
    private static void halt(GalleryStore store, String reason) {
        store.distrust();
        store.close();
        LOG.error("Nothing more is sorted until the application is started again: {}", reason);
    }
}
