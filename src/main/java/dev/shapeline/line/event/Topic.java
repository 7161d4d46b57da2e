package dev.shapeline.line.event;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.registry.Registry;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.jspecify.annotations.Nullable;

/** A topic's name, bound to the serdes of its keys and events. Safe to share between threads. */
public final class Topic<K, V> {
    private final String name;
    private final Serde<K> keys;
    private final Codec<V> codec;
    private final Registry registry;
    private final EventReader<V> reader;
    private volatile @Nullable EventWriter<V> writer;

    public Topic(String name, Serde<K> keys, Codec<V> codec, Registry registry) {
        this.name = name;
        this.keys = keys;
        this.codec = codec;
        this.registry = registry;
        reader = new EventReader<>(codec, registry);
    }

    public String name() {
        return name;
    }

    public Serde<K> keys() {
        return keys;
    }

    /** For Kafka's clients and Kafka Streams. A record without a value is null either way. */
    public Serde<V> values() {
        return Serdes.serdeFrom(
                (topic, event) -> event == null ? null : write(event),
                (topic, value) -> value == null ? null : read(value));
    }

    /** Throws as {@link EventReader#read} does. */
    public V read(byte @Nullable [] value) {
        return reader.read(value);
    }

    /** Empty for a record that is no event of this topic. */
    public Optional<V> decode(byte @Nullable [] value) {
        try {
            return Optional.of(read(value));
        } catch (UndecodableException foreign) {
            return Optional.empty();
        }
    }

    /** Asks the registry for the schema's id now, so that no write has to. */
    public Topic<K, V> register() {
        writer = EventWriter.of(codec, name, registry);
        return this;
    }

    public byte[] write(V event) {
        return requireNonNull(writer == null ? register().writer : writer).write(event);
    }

    public ProducerRecord<byte[], byte[]> record(K key, V event) {
        return new ProducerRecord<>(name, keys.serializer().serialize(name, key), write(event));
    }

    @Override
    public String toString() {
        return name;
    }
}
