package dev.shapeline.line.client;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Follows the outcomes of the whole line from now on, and brings each to whoever waits for it. It knows a sender's own by
 * their {@link SendMark}, so other senders and equal ids do not confuse it. Safe on any thread.
 */
public final class Outcomes implements AutoCloseable {
    private final Map<SendMark, CompletableFuture<Outcome>> awaited = new ConcurrentHashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Feed feed;

    /** Gets the outcome of every part once, on the thread that reads them, and must not block. */
    public interface Listener {
        void add(Outcome outcome);

        /** Is called again and again for as long as outcomes are being read. */
        void tick();
    }

    /** Throws {@link ClusterException} when the line's topics do not exist. */
    public Outcomes(Cluster cluster) {
        List<String> topics = new ArrayList<>(cluster.topics().replies());
        topics.addAll(cluster.topics().outcomes());
        topics.forEach(cluster::partitions);
        feed = new Feed("outcomes", cluster, topics, null, () -> new Reading(cluster));
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    void stopListening(Listener listener) {
        listeners.remove(listener);
    }

    /** The outcome of a contour that is about to be sent. It is waited for until the future is completed in any way. */
    CompletableFuture<Outcome> expect(Sender.Sending sending, long index) {
        SendMark mark = sending.mark(index);
        CompletableFuture<Outcome> outcome = awaited.computeIfAbsent(mark, first -> new CompletableFuture<>());
        var unused = outcome.whenComplete((came, fault) -> awaited.remove(mark));
        return outcome;
    }

    /** Those of several, in their order. It fails with a {@link TimeoutException} when one takes longer than {@code patience}. */
    public CompletableFuture<List<Outcome>> expect(Sender.Sending sending, List<Integer> indexes, Duration patience) {
        List<CompletableFuture<Outcome>> each = indexes.stream()
                .map(index -> expect(sending, index).orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS))
                .toList();
        return CompletableFuture.allOf(each.toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> each.stream().map(CompletableFuture::join).toList());
    }

    /** Why outcomes are not being read, if they are not. */
    public Optional<String> fault() {
        return feed.fault();
    }

    @Override
    public void close() {
        feed.close();
    }

    private final class Reading implements Feed.Reader {
        private final String partTopic;
        private final Freshness parts;
        private final Freshness replies;

        Reading(Cluster cluster) {
            partTopic = cluster.topics().parts().name();
            parts = Freshness.fromNow(cluster);
            replies = Freshness.fromNow(cluster);
        }

        @Override
        public void add(ConsumerRecord<byte[], byte[]> record) {
            long now = System.currentTimeMillis();
            if (!record.topic().equals(partTopic)) {
                SendMark.of(record)
                        .map(awaited::get)
                        .ifPresent(sender -> replies.admit(record, now).ifPresent(sender::complete));
            } else if (!listeners.isEmpty()) {
                parts.admit(record, now).ifPresent(outcome -> listeners.forEach(listener -> listener.add(outcome)));
            }
        }

        @Override
        public boolean flush() {
            listeners.forEach(Listener::tick);
            return true;
        }
    }
}
