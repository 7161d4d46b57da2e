package dev.shapeline.bench;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Sends ready-made events to a line's contour topic, and times their return on its match topic. The key of each is the
 * time at which it was due, so a stall anywhere, in this sender too, counts against every event that it delays.
 */
final class LoadGenerator implements AutoCloseable {
    /** Enough that the line never runs dry, and few enough that it is soon drained. */
    private static final int BACKLOG = 4_000;

    /** Ends a saturated turn early, before a fast line fills the disk. */
    private static final long MOST_BYTES = 1L << 30;

    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Cluster cluster;
    private final List<byte[]> events;
    private final Publisher publisher;
    private final Semaphore answers = new Semaphore(0);
    private final Thread receiver = new Thread(this::receive, "load-receiver");
    private LongStream.Builder latencies = LongStream.builder();
    private int next;
    private volatile boolean closed;

    LoadGenerator(Cluster cluster, List<byte[]> events) {
        this.cluster = cluster;
        this.events = events;
        publisher = new Publisher(cluster);
        receiver.setDaemon(true);
        receiver.start();
    }

    /** Sends on a fixed schedule, whatever comes back, and returns every latency in nanoseconds. */
    LongStream paced(int perSecond, Duration length) throws InterruptedException {
        takeLatencies();
        int count = (int) Math.max(1, perSecond * length.toMillis() / 1_000);
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
            long due = start + i * 1_000_000_000L / perSecond;
            for (long wait = due - System.nanoTime(); wait > 0; wait = due - System.nanoTime()) {
                LockSupport.parkNanos(wait);
            }
            send(due);
        }
        await(count);
        return takeLatencies();
    }

    /** Keeps a backlog before the line, and returns the answers a second from the first send to the last answer. */
    double saturated(Duration length) throws InterruptedException {
        long start = System.nanoTime();
        long sent = 0;
        long bytes = 0;
        for (long now = start; now - start < length.toNanos() && bytes < MOST_BYTES; now = System.nanoTime()) {
            if (sent++ >= BACKLOG) {
                await(1);
            }
            send(now);
            bytes += events.get(next).length;
        }
        await((int) Math.min(sent, BACKLOG));
        return sent * 1e9 / (System.nanoTime() - start);
    }

    private void send(long due) {
        byte[] key = ByteBuffer.allocate(Long.BYTES).putLong(due).array();
        next = (next + 1) % events.size();
        publisher.publish(new ProducerRecord<>(cluster.topics().contours(), key, events.get(next)), "cannot send");
    }

    private void await(int count) throws InterruptedException {
        if (!answers.tryAcquire(count, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            publisher.check();
            throw new IllegalStateException(cluster.topics().prefix() + " has left events unanswered");
        }
    }

    private void receive() {
        try (KafkaConsumer<byte[], byte[]> consumer = cluster.consumer()) {
            consumer.assign(cluster.partitions(cluster.topics().matches()));
            while (!closed) {
                consumer.poll(Duration.ofMillis(100)).forEach(answer -> {
                    addLatency(System.nanoTime() - ByteBuffer.wrap(answer.key()).getLong());
                    answers.release();
                });
            }
        }
    }

    private synchronized void addLatency(long nanos) {
        latencies.add(nanos);
    }

    private synchronized LongStream takeLatencies() {
        LongStream taken = latencies.build();
        latencies = LongStream.builder();
        return taken;
    }

    @Override
    public void close() {
        closed = true;
        publisher.close();
        try {
            receiver.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
