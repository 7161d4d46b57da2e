package dev.shapeline.line.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.ResolvingDecoder;

/**
 * One event's schema, and its mapping to Avro's binary encoding. The mappings are written out, rather than generated,
 * so that an outline goes straight into an array of doubles. Stateless.
 */
public abstract class Codec<T> {
    /** Shared, since making one searches the class path for conversions. */
    static final GenericData PLAIN = new GenericData().setFastReaderEnabled(false);

    private final String text;
    private final Schema schema;

    Codec(String file) {
        try (InputStream in = requireNonNull(Codec.class.getResourceAsStream("/schemas/" + file), file)) {
            text = new String(in.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        schema = new Schema.Parser().parse(text);
    }

    /** The schema as it stands in its file, which is what gets registered. */
    public final String text() {
        return text;
    }

    public final Schema schema() {
        return schema;
    }

    /** An event's fields, under the names that they have in {@link #schema}. */
    abstract Named fields(T event);

    public final void write(T event, Encoder out) throws IOException {
        Named.write(schema, fields(event), out);
    }

    /** Reads from a plain decoder of bytes in {@link #schema}, or from a decoder that resolves another schema to it. */
    public abstract T read(Decoder in) throws IOException;

    /** What to do to an event that was written in this schema. Avro's resolution ignores logical types. */
    UnaryOperator<T> inOurUnits(Schema writer) {
        return UnaryOperator.identity();
    }

    /** Reads as a generic record, for events that are not read on the hot path. */
    final GenericRecord readGeneric(Decoder in) throws IOException {
        return new GenericDatumReader<GenericRecord>(schema, schema, PLAIN) {
            GenericRecord from(Decoder decoder) throws IOException {
                return decoder instanceof ResolvingDecoder resolving
                        ? (GenericRecord) read(null, schema, resolving)
                        : read(null, decoder);
            }
        }.from(in);
    }
}
