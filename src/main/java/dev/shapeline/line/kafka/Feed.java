package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.support.TerminalText;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands the committed records of some topics to a reader as they come, on a thread of its own. While the reader is
 * behind, records wait in Kafka. Of the feeds of one consumer group, one reads everything and the others stand by. After
 * a fault it starts anew by itself.
 */
public final class Feed implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    private static final Duration RETRY = Duration.ofMillis(500);
    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(1);
    private static final Duration CLOSING = Duration.ofSeconds(5);

    private final String name;
    private final Supplier<FeedConsumer> consumers;
    private final Supplier<Reader> readers;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile @Nullable String fault;
    private volatile boolean joined;
    private volatile boolean closed;

    /** Made each time that the feed begins to read, and called only on the feed's thread. */
    public interface Reader extends AutoCloseable {
        /** Takes a record. After a {@link RegistryException} it gets the same one again. */
        void add(ConsumerRecord<byte[], byte[]> record);

        /** Passes on what it can within seconds, and says whether that was all. It is called about ten times a second or more. */
        boolean flush();

        @Override
        default void close() {}
    }

    /**
     * Starts. Nothing that is written after this has returned is missed.
     *
     * @param group null to read in no group
     */
    public Feed(String name, Cluster cluster, List<String> topics, @Nullable String group, Supplier<Reader> readers) {
        this(name, () -> new FeedConsumer(cluster, topics, group, UnaryOperator.identity()), readers);
    }

    /** Starts in no group. Each time that it begins to read, {@code start} is given the partitions' ends, and says from where. */
    public static Feed from(
            String name,
            Cluster cluster,
            List<String> topics,
            UnaryOperator<Map<TopicPartition, Long>> start,
            Supplier<Reader> readers) {
        return new Feed(name, () -> new FeedConsumer(cluster, topics, null, start), readers);
    }

    private Feed(String name, Supplier<FeedConsumer> consumers, Supplier<Reader> readers) {
        this.name = name;
        this.readers = readers;
        this.consumers = consumers;
        Run first = new Run();
        Thread thread = new Thread(() -> repeat(first), name);
        thread.setDaemon(true);
        thread.start();
    }

    private void repeat(Run first) {
        for (Supplier<Run> next = () -> first; !closed; next = Run::new) {
            try (Run run = next.get()) {
                run.read();
            } catch (RuntimeException | OutOfMemoryError e) {
                fail(e);
            }
        }
        stopped.complete(null);
    }

    private void fail(Throwable cause) {
        String reason = requireNonNullElse(cause.getMessage(), cause.toString());
        if (!reason.equals(fault) && !closed) {
            LOG.warn("{}: {}", name, TerminalText.line(reason));
        }
        fault = reason;
        LockSupport.parkNanos(closed ? 0 : RETRY.toNanos());
    }

    /** Why records are not being read, unless they are, or another feed of the group has them. */
    public Optional<String> fault() {
        return Optional.ofNullable(fault).or(() -> joined ? Optional.empty() : Optional.of("starting"));
    }

    /** Gives the reader what has arrived by now, and a few seconds for it. */
    @Override
    public void close() {
        closed = true;
        stopped.completeOnTimeout(null, CLOSING.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** The time from one fault to the next. */
    private final class Run implements AutoCloseable {
        private final FeedConsumer consumer = consumers.get();
        private final Deque<ConsumerRecord<byte[], byte[]>> unread = new ArrayDeque<>();
        private @Nullable Reader reader;
        private boolean caughtUp = true;

        Run() {
            try {
                lead();
            } catch (RuntimeException e) {
                consumer.close();
                throw e;
            }
        }

        private void lead() {
            if (reader == null && consumer.leads()) {
                reader = readers.get();
            }
            joined = consumer.hasJoined();
        }

        void read() {
            long looked = System.nanoTime();
            while (!closed) {
                step();
                if (System.nanoTime() - looked > BETWEEN_COMMITS.toNanos()) {
                    lookAround();
                    looked = System.nanoTime();
                }
            }
            step();
            if (reader != null && caughtUp) {
                consumer.commit(true);
            }
        }

        private void step() {
            consumer.poll(caughtUp).forEach(unread::add);
            lead();
            if (reader == null) {
                return;
            }
            try {
                for (; !unread.isEmpty(); unread.remove()) {
                    reader.add(unread.element());
                }
            } catch (RegistryException e) {
                fail(e);
            }
            caughtUp = reader.flush() && unread.isEmpty();
        }

        private void lookAround() {
            if (reader != null && caughtUp) {
                consumer.commit(false);
            }
            Optional<String> change;
            try {
                change = consumer.lookAround();
            } catch (ClusterException outage) {
                // The consumer bears this, and keeps its place.
                fail(outage);
                return;
            }
            if (change.isPresent()) {
                throw new ClusterException(change.get());
            }
            fault = unread.isEmpty() ? null : fault;
        }

        @Override
        public void close() {
            try (consumer) {
                if (reader != null) {
                    reader.close();
                }
            }
        }
    }
}
