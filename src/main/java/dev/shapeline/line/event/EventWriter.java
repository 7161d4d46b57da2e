package dev.shapeline.line.event;

import dev.shapeline.line.registry.Registry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Writes events in Confluent's wire format: a zero byte, a four-byte schema id, then Avro. Never blocks. */
public record EventWriter<T>(Codec<T> codec, int schemaId) {
    /**
     * A writer for a topic, under the subject TOPIC-value.
     *
     * @throws RegistryException when the registry gives the schema no id
     */
    public static <T> EventWriter<T> of(Codec<T> codec, String topic, Registry registry) {
        return new EventWriter<>(codec, registry.id(topic + "-value", codec.text()));
    }

    public byte[] write(T event) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(2048);
        bytes.writeBytes(
                ByteBuffer.allocate(EventReader.HEADER).putInt(1, schemaId).array());
        try {
            BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);
            codec.write(event, out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
