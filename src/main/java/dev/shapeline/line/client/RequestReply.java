package dev.shapeline.line.client;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Sends shapes and reads their outcomes from the output topics, each once and in the order sent. It knows its own by a
 * header, so other senders and equal ids do not confuse it. Call it from one thread; the listener runs on another.
 */
public final class RequestReply implements AutoCloseable {

    private static final int MAX_UNANSWERED = 2_000;

    private final String tag = UUID.randomUUID().toString();
    private final Listener listener;
    private final Duration patience;
    private final Topics topics;
    private final ContourSender sender;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final EventReader<MatchEvent> answers;
    private final EventReader<DeadLetter> deadLetters;
    private final Map<Long, ConsumerRecord<byte[], byte[]>> early = new HashMap<>();
    private final CompletableFuture<Void> listening;
    private volatile boolean closed;
    private volatile boolean delivering;
    private long sent;
    private long delivered;
    private long lastHeard;

    /** Gets the outcomes. What it throws ends the conversation. */
    public interface Listener {
        void answer(MatchEvent answer);

        void deadLetter(DeadLetter letter);

        /** Everything that has arrived has been handed over. */
        void idle();
    }

    /** Starts listening. {@code patience} is the longest silence to bear while an outcome is owed. */
    public RequestReply(Cluster cluster, Duration patience, Listener listener) {
        this.listener = listener;
        this.patience = patience;
        topics = cluster.topics();
        answers = new EventReader<>(Codecs.MATCH, cluster.registry());
        deadLetters = new EventReader<>(Codecs.DEAD_LETTER, cluster.registry());
        List<TopicPartition> outputs = new ArrayList<>(cluster.partitions(topics.matches()));
        outputs.addAll(cluster.partitions(topics.deadLetters()));
        sender = new ContourSender(cluster);
        consumer = cluster.consumer();
        consumer.assign(outputs);
        consumer.endOffsets(outputs).forEach(consumer::seek);
        listening = CompletableFuture.runAsync(this::listen, task -> new Thread(task, "answers").start());
    }

    /** Sends a shape, first waiting if too many are unanswered. */
    public void send(Shape shape) {
        awaitOwed(MAX_UNANSWERED);
        sender.send(shape, new SendMark(tag, sent));
        synchronized (this) {
            if (sent++ == delivered) {
                lastHeard = System.nanoTime();
            }
        }
    }

    /** Blocks until the listener has had every outcome, or throws {@link ClusterException} when patience runs out. */
    public void finish() {
        sender.flush();
        awaitOwed(0);
    }

    private synchronized void awaitOwed(int most) {
        while (!listening.isDone() && sent - delivered > most) {
            sender.check();
            // A listener that is held up, as by a pager, is not a silent service.
            if (!delivering && System.nanoTime() - lastHeard > patience.toNanos()) {
                throw new ClusterException("no answer on %s for %d s, with %d owed: is the service running?"
                        .formatted(topics.matches(), patience.toSeconds(), sent - delivered));
            }
            try {
                wait(100);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new ClusterException("stopped waiting for answers", e);
            }
        }
        if (listening.isDone()) {
            Cluster.get(listening, "cannot deliver the answers");
            throw new ClusterException("stopped waiting for answers");
        }
    }

    private void listen() {
        long next = 0;
        try (consumer) {
            while (!closed) {
                boolean heard = false;
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    long number = number(record);
                    if (number >= next) {
                        early.putIfAbsent(number, record);
                        heard = true;
                    }
                }
                if (heard) {
                    next = deliverFrom(next);
                }
            }
        }
    }

    private long deliverFrom(long first) {
        delivering = true;
        long next = first;
        for (var record = early.remove(next); record != null; record = early.remove(++next)) {
            if (record.topic().equals(topics.matches())) {
                listener.answer(answers.read(record.value()));
            } else {
                listener.deadLetter(deadLetters.read(record.value()));
            }
        }
        listener.idle();
        synchronized (this) {
            delivering = false;
            delivered = next;
            lastHeard = System.nanoTime();
            notifyAll();
        }
        return next;
    }

    /** Which of our contours a record is about, or -1. */
    private long number(ConsumerRecord<byte[], byte[]> record) {
        return SendMark.of(record)
                .filter(mark -> mark.tag().equals(tag))
                .map(SendMark::index)
                .orElse(-1L);
    }

    @Override
    public void close() {
        closed = true;
        sender.close();
        listening
                .exceptionally(reportedAlready -> null)
                .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                .join();
    }
}
