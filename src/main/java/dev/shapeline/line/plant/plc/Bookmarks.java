package dev.shapeline.line.plant.plc;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.support.PlainJson;
import dev.shapeline.support.TerminalText;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each PLC's {@link Bookmark} as the offsets of a consumer group, {@code P-LINK-plc-ADDRESS}, which has no members.
 * Without them the link still serves. Use it from one thread at a time.
 */
final class Bookmarks {
    private static final Logger LOG = LoggerFactory.getLogger(Bookmarks.class);
    private static final Duration BETWEEN_SAVES = Duration.ofMillis(250);

    /** Kafka forgets offsets that are not written for a week, as on a line that stands. */
    private static final Duration RENEWAL = Duration.ofHours(1);

    private static final Duration LAST_SAVE = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final String prefix;
    private final Map<String, Bookmark> saved = new ConcurrentHashMap<>();
    private CompletableFuture<Void> saving = CompletableFuture.completedFuture(null);
    private long lastSave = System.nanoTime() - BETWEEN_SAVES.toNanos();
    private long lastRenewal = System.nanoTime();
    private volatile boolean failing;

    Bookmarks(Cluster cluster, String link) {
        this.cluster = cluster;
        prefix = cluster.topics().prefix() + "-" + link + "-plc-";
    }

    /** By address. */
    Map<String, Bookmark> load() {
        Map<String, Bookmark> found = new HashMap<>();
        Pattern ours = Pattern.compile(Pattern.quote(prefix) + "(" + Plcs.UNCLAIMED + "|\\p{XDigit}+[.:].*)");
        try {
            for (GroupListing group : Cluster.get(cluster.admin().listGroups().all(), "cannot list the groups")) {
                Matcher name = ours.matcher(group.groupId());
                if (name.matches()) {
                    found.put(name.group(1), read(group.groupId()));
                }
            }
        } catch (ClusterException e) {
            fail(e);
        }
        found.values().removeIf(bookmark -> bookmark.offsets().isEmpty());
        return found;
    }

    private Bookmark read(String group) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        Bookmark.Notes notes = Bookmark.NONE.notes();
        Map<TopicPartition, OffsetAndMetadata> stored = Cluster.get(
                cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
                "cannot read the group " + group);
        for (Map.Entry<TopicPartition, OffsetAndMetadata> place : stored.entrySet()) {
            offsets.put(place.getKey(), place.getValue().offset());
            // Kafka's own tools leave none when they reset a group.
            if (!place.getValue().metadata().isEmpty()) {
                try {
                    notes = requireNonNull(
                            PlainJson.MAPPER.readValue(place.getValue().metadata(), Bookmark.Notes.class));
                } catch (IOException e) {
                    throw new ClusterException("the group " + group + " is not Shapeline's", e);
                }
            }
        }
        return new Bookmark(offsets, notes);
    }

    /** Begins to write those that have changed, a few times a second at most. It never blocks. */
    void offer(Supplier<Map<String, Bookmark>> bookmarks) {
        if (saving.isDone() && System.nanoTime() - lastSave >= BETWEEN_SAVES.toNanos()) {
            saving = save(bookmarks.get());
        }
    }

    /** Writes them, and waits a moment for that. */
    void finish(Map<String, Bookmark> bookmarks) {
        saving.thenCompose(earlier -> save(bookmarks))
                .completeOnTimeout(null, LAST_SAVE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private CompletableFuture<Void> save(Map<String, Bookmark> bookmarks) {
        lastSave = System.nanoTime();
        if (lastSave - lastRenewal >= RENEWAL.toNanos()) {
            lastRenewal = lastSave;
            saved.clear();
        }
        saved.keySet().retainAll(bookmarks.keySet());
        return CompletableFuture.allOf(bookmarks.entrySet().stream()
                .filter(plc -> !plc.getValue().equals(saved.get(plc.getKey())))
                .map(plc -> write(plc.getKey(), plc.getValue()))
                .toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<?> write(String address, Bookmark bookmark) {
        String notes = PlainJson.text(bookmark.notes());
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        bookmark.offsets().forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset, notes)));
        return cluster.admin()
                .alterConsumerGroupOffsets(prefix + address, offsets)
                .all()
                .toCompletionStage()
                .thenRun(() -> {
                    saved.put(address, bookmark);
                    failing = false;
                })
                .exceptionally(fault -> {
                    fail(new ClusterException("cannot write to the group " + prefix + address, fault));
                    return null;
                })
                .toCompletableFuture();
    }

    private void fail(ClusterException cause) {
        if (!failing) {
            LOG.warn(
                    "A restart can lose a PLC's waiting results and its last recipe: {}",
                    TerminalText.line(String.valueOf(cause.getMessage())));
        }
        failing = true;
    }
}
