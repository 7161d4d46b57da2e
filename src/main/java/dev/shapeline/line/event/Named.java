package dev.shapeline.line.event;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * A record's fields by name. The schema alone decides their order, so a field that is added or moved there cannot shift
 * the bytes of another.
 */
interface Named {

    /**
     * The value of a field: a {@code Named} for a record, a list, a map, an enum or its name, a {@link Ring}, an
     * instant, a primitive's box, or null.
     */
    @Nullable
    Object get(String field);

    static @Nullable Named point(@Nullable Point point) {
        return point == null ? null : Map.of("x", point.x(), "y", point.y())::get;
    }

    static Named source(Source source) {
        return Map.of("topic", source.topic(), "partition", source.partition(), "offset", source.offset())::get;
    }

    /** Writes a value of any of those kinds. Every optional field is a union with null first. */
    static void write(Schema type, @Nullable Object given, Encoder out) throws IOException {
        if (type.isUnion()) {
            out.writeIndex(given == null ? 0 : 1);
            if (given != null) {
                write(type.getTypes().get(1), given, out);
            }
            return;
        }
        Object value = requireNonNull(given, type.getName());
        switch (type.getType()) {
            case RECORD -> {
                for (Schema.Field field : type.getFields()) {
                    write(field.schema(), ((Named) value).get(field.name()), out);
                }
            }
            case ARRAY -> writeArray(type, value, out);
            case MAP -> {
                out.writeMapStart();
                out.setItemCount(((Map<?, ?>) value).size());
                for (Map.Entry<?, ?> item : ((Map<?, ?>) value).entrySet()) {
                    out.startItem();
                    out.writeString((String) item.getKey());
                    write(type.getValueType(), item.getValue(), out);
                }
                out.writeMapEnd();
            }
            case ENUM -> out.writeEnum(type.getEnumOrdinal(value.toString()));
            case STRING -> out.writeString(value.toString());
            case BYTES -> out.writeBytes(((ByteBuffer) value).duplicate());
            case DOUBLE -> out.writeDouble((Double) value);
            case INT -> out.writeInt((Integer) value);
            case LONG ->
                out.writeLong(
                        value instanceof Instant time
                                ? time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000
                                : (Long) value);
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            default -> throw new IllegalStateException("no mapping for the type " + type);
        }
    }

    private static void writeArray(Schema type, Object value, Encoder out) throws IOException {
        out.writeArrayStart();
        if (value instanceof Ring ring) {
            out.setItemCount(ring.size());
            for (int i = 0; i < ring.size(); i++) {
                out.startItem();
                out.writeArrayStart();
                out.setItemCount(2);
                out.startItem();
                out.writeDouble(ring.x(i));
                out.startItem();
                out.writeDouble(ring.y(i));
                out.writeArrayEnd();
            }
        } else {
            out.setItemCount(((List<?>) value).size());
            for (Object item : (List<?>) value) {
                out.startItem();
                write(type.getElementType(), item, out);
            }
        }
        out.writeArrayEnd();
    }
}
