package dev.shapeline.line.event;

import dev.shapeline.line.registry.Registry;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Reads events in Confluent's wire format, written in any schema that resolves to ours. It asks the registry once for
 * each schema id that it finds there. Safe to share between threads.
 */
public final class EventReader<T> {
    static final int HEADER = 5;

    private final Codec<T> codec;
    private final Registry registry;
    private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();
    private final Map<Integer, Body<T>> bodies = new ConcurrentHashMap<>();

    /** Reads what follows the header, for one writer's schema. */
    private interface Body<T> {
        T read(BinaryDecoder in) throws IOException;
    }

    public EventReader(Codec<T> codec, Registry registry) {
        this.codec = codec;
        this.registry = registry;
    }

    /**
     * Decodes a record's value.
     *
     * @throws UndecodableException when the bytes are at fault
     * @throws RegistryException when the registry is, so that the same bytes may decode later
     */
    public T read(byte @Nullable [] value) {
        if (value == null) {
            throw new UndecodableException("the record has no value");
        }
        if (value.length < HEADER || value[0] != 0) {
            throw new UndecodableException("not in Confluent's wire format: a zero byte, a schema id, then Avro");
        }
        int id = schemaId(value);
        Body<T> body = bodies.get(id);
        if (body == null) {
            Schema writer = writerSchema(id);
            Body<T> plain = bodyFor(writer);
            UnaryOperator<T> units = codec.inOurUnits(writer);
            body = in -> units.apply(plain.read(in));
            bodies.put(id, body);
        }
        try {
            BinaryDecoder in = body(value);
            T event = body.read(in);
            if (!in.isEnd()) {
                throw new IOException("bytes follow the end of the event");
            }
            return event;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            String cause = e instanceof EOFException ? "it ends too early" : String.valueOf(e.getMessage());
            throw new UndecodableException("not a " + codec.schema().getName() + " in schema " + id + ": " + cause);
        }
    }

    /** The id that a value names, or 0 if it is not in the wire format. */
    public static int schemaId(byte @Nullable [] value) {
        return value == null || value.length < HEADER || value[0] != 0
                ? 0
                : ByteBuffer.wrap(value).getInt(1);
    }

    static BinaryDecoder body(byte[] value) {
        return DecoderFactory.get().binaryDecoder(value, HEADER, value.length - HEADER, null);
    }

    /** Asks the registry, until it has once given the schema. */
    Schema writerSchema(int id) {
        Schema schema = schemas.get(id);
        if (schema == null) {
            schema = fetch(id);
            schemas.put(id, schema);
        }
        return schema;
    }

    private Schema fetch(int id) {
        String text = (id > 0 ? registry.schema(id) : Optional.<String>empty())
                .orElseThrow(() -> new UndecodableException("the registry has no Avro schema with id " + id));
        try {
            return new Schema.Parser().setValidateDefaults(false).parse(text);
        } catch (RuntimeException e) {
            throw new UndecodableException("schema " + id + " does not parse: " + e.getMessage());
        }
    }

    private Body<T> bodyFor(Schema writer) {
        if (SchemaNormalization.toParsingForm(writer).equals(SchemaNormalization.toParsingForm(codec.schema()))) {
            return codec::read;
        }
        // Resolving two schemas costs far more than reading a record, so idle decoders are kept for the next one.
        Queue<ResolvingDecoder> idle = new ConcurrentLinkedQueue<>();
        return in -> {
            ResolvingDecoder resolving = idle.poll();
            if (resolving == null) {
                resolving = DecoderFactory.get()
                        .resolvingDecoder(Schema.applyAliases(writer, codec.schema()), codec.schema(), in);
            }
            resolving.configure(in);
            T event = codec.read(resolving);
            resolving.drain();
            idle.add(resolving);
            return event;
        };
    }
}
