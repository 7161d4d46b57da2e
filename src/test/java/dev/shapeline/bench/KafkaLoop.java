package dev.shapeline.bench;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** In by the contour topic, and out by the match topic. */
final class KafkaLoop implements Loop {
    private final Cluster cluster;
    private final List<byte[]> events;
    private final Publisher publisher;
    private final CompletableFuture<Void> receiver;
    private int next;
    private volatile boolean closed;

    KafkaLoop(Cluster cluster, List<byte[]> events, LongConsumer answered) {
        this.cluster = cluster;
        this.events = events;
        publisher = new Publisher(cluster.contourProducer());
        receiver =
                CompletableFuture.runAsync(() -> receive(answered), task -> new Thread(task, "load-receiver").start());
    }

    @Override
    public int send(long due) {
        byte[] key = ByteBuffer.allocate(Long.BYTES).putLong(due).array();
        byte[] event = events.get(next);
        next = (next + 1) % events.size();
        publisher.publish(new ProducerRecord<>(cluster.topics().contours().name(), key, event), "cannot send");
        return event.length;
    }

    private void receive(LongConsumer answered) {
        try (KafkaConsumer<byte[], byte[]> consumer = cluster.consumer()) {
            consumer.assign(cluster.partitions(cluster.topics().matches().name()));
            while (!closed) {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(answer ->
                                answered.accept(ByteBuffer.wrap(answer.key()).getLong()));
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        publisher.close();
        receiver.join();
    }
}
