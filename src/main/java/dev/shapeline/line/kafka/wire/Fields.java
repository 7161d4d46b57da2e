package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.geometry.Point;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/** The field types that the schemas share. Every optional field is a union with null first. */
final class Fields {
    static final int MAX_ATTRIBUTES = 1_000;

    private Fields() {}

    /** A record's fields in the order in which this decoder delivers them. */
    static List<Schema.Field> of(Schema record, Decoder in) throws IOException {
        return in instanceof ResolvingDecoder resolving
                ? Arrays.asList(resolving.readFieldOrder())
                : record.getFields();
    }

    /** The type of an optional field when it is set. */
    static Schema optional(Schema.Field field) {
        return field.schema().getTypes().get(1);
    }

    static IllegalStateException unmapped(Schema.Field field) {
        return new IllegalStateException("no mapping for the field " + field.name());
    }

    /** Reads the branch of an optional field; if true, its value follows. */
    static boolean present(Decoder in) throws IOException {
        int branch = in.readIndex();
        if (branch == 0) {
            in.readNull();
        } else if (branch != 1) {
            throw new IOException("a union has no branch " + branch);
        }
        return branch == 1;
    }

    static @Nullable String readString(Decoder in) throws IOException {
        return present(in) ? in.readString() : null;
    }

    static @Nullable Double readDouble(Decoder in) throws IOException {
        return present(in) ? in.readDouble() : null;
    }

    static String readSymbol(Schema type, Decoder in) throws IOException {
        return type.getEnumSymbols().get(in.readEnum());
    }

    /** Reads a record of two doubles as its first and its second field. */
    static Point readPair(Schema record, Decoder in) throws IOException {
        double[] pair = new double[2];
        for (Schema.Field field : of(record, in)) {
            pair[field.pos()] = in.readDouble();
        }
        return new Point(pair[0], pair[1]);
    }

    static Map<String, String> readAttributes(Decoder in) throws IOException {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (long block = in.readMapStart(); block != 0; block = in.mapNext()) {
            for (long i = 0; i < block; i++) {
                attributes.put(in.readString(), in.readString());
                if (attributes.size() > MAX_ATTRIBUTES) {
                    throw new IOException("more than " + MAX_ATTRIBUTES + " attributes");
                }
            }
        }
        return attributes;
    }

    static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    /** Writes the branch of an optional field, after which the caller writes a value that is not null. */
    static void writeBranch(@Nullable Object value, Encoder out) throws IOException {
        out.writeIndex(value == null ? 0 : 1);
    }

    static void writeString(@Nullable String value, Encoder out) throws IOException {
        writeBranch(value, out);
        if (value != null) {
            out.writeString(value);
        }
    }

    static void writeDouble(@Nullable Double value, Encoder out) throws IOException {
        writeBranch(value, out);
        if (value != null) {
            out.writeDouble(value);
        }
    }

    static void writeBytes(@Nullable ByteBuffer value, Encoder out) throws IOException {
        writeBranch(value, out);
        if (value != null) {
            out.writeBytes(value.duplicate());
        }
    }

    static void writePoint(@Nullable Point value, Encoder out) throws IOException {
        writeBranch(value, out);
        if (value != null) {
            out.writeDouble(value.x());
            out.writeDouble(value.y());
        }
    }

    static void writeInstant(@Nullable Instant value, Encoder out) throws IOException {
        writeBranch(value, out);
        if (value != null) {
            out.writeLong(value.getEpochSecond() * 1_000_000 + value.getNano() / 1_000);
        }
    }

    static void writeSymbol(Schema record, String field, String symbol, Encoder out) throws IOException {
        out.writeEnum(record.getField(field).schema().getEnumOrdinal(symbol));
    }

    static void writeAttributes(Map<String, String> attributes, Encoder out) throws IOException {
        out.writeMapStart();
        out.setItemCount(attributes.size());
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            out.startItem();
            out.writeString(attribute.getKey());
            out.writeString(attribute.getValue());
        }
        out.writeMapEnd();
    }

    static void writeSource(Source source, Encoder out) throws IOException {
        out.writeString(source.topic());
        out.writeInt(source.partition());
        out.writeLong(source.offset());
    }
}
