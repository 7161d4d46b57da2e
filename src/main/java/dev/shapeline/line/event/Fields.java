package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Point;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/** Reads the field types that the schemas share. Every optional field is a union with null first. */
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

    static IllegalStateException unmapped(String field) {
        return new IllegalStateException("no mapping for the field " + field);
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
}
