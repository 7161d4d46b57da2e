package dev.shapeline.line.client;

import dev.shapeline.line.event.Answered;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.TopicReader;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The dead letters of a line. */
public final class DeadLetters {
    private final Cluster cluster;

    /** A dead letter, with the record that holds it and has the contour's key, headers and timestamp. */
    public record Stored(DeadLetter letter, ConsumerRecord<byte[], byte[]> record) {}

    public DeadLetters(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Hands over those that are there now, one for each source, and returns how many other records it passed over. */
    public long read(Consumer<Stored> sink) {
        Topic<byte[], DeadLetter> letters = cluster.topics().deadLetters();
        Answered answered = Answered.all();
        AtomicLong foreign = new AtomicLong();
        try (TopicReader reader = new TopicReader(cluster, letters)) {
            reader.readAll(record -> {
                DeadLetter letter = letters.decode(record.value()).orElse(null);
                if (letter == null) {
                    foreign.incrementAndGet();
                } else if (!answered.isRepeat(letter.source(), CarriedHeaders.contourTimestamp(record))) {
                    sink.accept(new Stored(letter, record));
                }
            });
        }
        return foreign.get();
    }

    /**
     * Publishes the chosen letters' records to the contour topic again, with their keys and headers, and returns how
     * many. Truncated ones are never sent.
     */
    public long resend(Predicate<DeadLetter> chosen) {
        String topic = cluster.topics().contours().name();
        AtomicLong count = new AtomicLong();
        try (Publisher publisher = new Publisher(cluster)) {
            read(stored -> {
                DeadLetter letter = stored.letter();
                if (!letter.truncated() && chosen.test(letter)) {
                    CarriedHeaders.forResending(stored.record().headers());
                    publisher.publish(
                            new ProducerRecord<>(
                                    topic,
                                    null,
                                    stored.record().key(),
                                    letter.bytes(),
                                    stored.record().headers()),
                            "cannot resend " + letter.source().place());
                    count.incrementAndGet();
                }
            });
            publisher.flush();
        }
        return count.get();
    }
}
