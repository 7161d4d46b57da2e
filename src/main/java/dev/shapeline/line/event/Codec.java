package dev.shapeline.line.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One event's schema, and its {@link Mapping} to Avro's binary encoding. Safe to share between threads. */
public abstract class Codec<T> {
    /** Shared, since making one searches the class path for conversions. */
    static final GenericData PLAIN = new GenericData().setFastReaderEnabled(false);

    private final String text;
    private final Schema schema;
    private final Mapping mapping;

    /** {@code form} is the record class that has the schema's fields. */
    Codec(String file, Class<?> form) {
        try {
            text = IOUtils.resourceToString("/schemas/" + file, UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        schema = new Schema.Parser().parse(text);
        mapping = Mapping.of(schema, form, "");
    }

    /** For an event that has the schema's fields itself. */
    static <T> Codec<T> of(String file, Class<T> type) {
        return new Codec<>(file, type) {
            @Override
            T event(Object form, @Nullable String defect) throws IOException {
                refuse(defect);
                return type.cast(form);
            }
        };
    }

    /** The schema as it stands in its file, which is what gets registered. */
    public final String text() {
        return text;
    }

    public final Schema schema() {
        return schema;
    }

    final void write(T event, Encoder out) throws IOException {
        mapping.writer().write(form(event), out);
    }

    /** Reads from a plain decoder of bytes in {@link #schema}, or from a decoder that resolves another schema to it. */
    final T read(Decoder in) throws IOException {
        Decoding decoding = new Decoding(in);
        Object form = requireNonNull(mapping.reader().read(decoding));
        return event(form, decoding.defect());
    }

    Object form(T event) {
        return event;
    }

    /** {@code defect} says what has been left out of the form, if anything. */
    abstract T event(Object form, @Nullable String defect) throws IOException;

    /** What to do to an event that was written in this schema. Avro's resolution ignores logical types. */
    UnaryOperator<T> inOurUnits(Schema writer) {
        return UnaryOperator.identity();
    }

    static void refuse(@Nullable String defect) throws IOException {
        if (defect != null) {
            throw new IOException(defect);
        }
    }
}
