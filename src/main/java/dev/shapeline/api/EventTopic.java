package dev.shapeline.api;

import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.UndecodableException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/**
 * One of a {@link Line}'s topics, with a serde for its values. The serde speaks Confluent's wire format, reads the schemas
 * of earlier and later releases, and needs neither generated classes nor a JVM flag. Keys are the sender's own bytes.
 *
 * <pre>{@code
 * EventTopic<Answer> matches = line.matches();
 * var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), matches.serde().deserializer());
 * consumer.subscribe(List.of(matches.name()));
 * }</pre>
 *
 * @param <V> the class of its events
 */
public final class EventTopic<V> {
    private final String name;
    private final Serde<V> serde;

    <E> EventTopic(Topic<byte[], E> topic, Function<E, V> wrap, Function<V, E> unwrap) {
        name = topic.name();
        serde = Serdes.serdeFrom(
                (any, event) -> event == null ? null : coded(() -> topic.write(unwrap.apply(event))),
                (any, value) -> value == null ? null : coded(() -> wrap.apply(topic.read(value))));
    }

    private <T> T coded(Supplier<T> work) {
        try {
            return LineException.during(work);
        } catch (UndecodableException e) {
            throw new SerializationException("not an event of " + name + ": " + e.getMessage(), e);
        }
    }

    /** {@return the topic's name} */
    public String name() {
        return name;
    }

    /**
     * {@return the serde of its values, which threads may share} It throws {@link SerializationException} for a record
     * that can never be read, and {@link LineException} while the registry is away.
     */
    public Serde<V> serde() {
        return serde;
    }

    @Override
    public String toString() {
        return name;
    }
}
