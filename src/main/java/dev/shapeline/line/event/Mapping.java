package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one Java type are read and written as one Avro type. It is derived from the two, so a new field needs
 * a place in its schema and a record component of the same name, and nothing else. Every optional field is a union with
 * null first.
 */
record Mapping(Reader reader, Writer writer) {
    interface Reader {
        @Nullable
        Object read(Decoding from) throws IOException;
    }

    interface Writer {
        void write(Object value, Encoder out) throws IOException;
    }

    private static final Mapping RING = new Mapping(Decoding::ring, (ring, out) -> write((Ring) ring, out));

    /** {@code field} names the field whose type this is, or is part of. */
    static Mapping of(Schema schema, Type type, String field) {
        return switch (schema.getType()) {
            case RECORD -> RecordMapping.of(schema, (Class<?>) type);
            case ARRAY -> type.equals(Ring.class) ? RING : list(schema.getElementType(), argument(type, 0), field);
            case MAP -> map(of(schema.getValueType(), argument(type, 1), field), field);
            case ENUM -> symbols(schema, (Class<?>) type);
            case STRING -> new Mapping(from -> from.in.readString(), (text, out) -> out.writeString(text.toString()));
            case BYTES ->
                new Mapping(
                        from -> from.in.readBytes(null),
                        (bytes, out) -> out.writeBytes(((ByteBuffer) bytes).duplicate()));
            case BOOLEAN -> new Mapping(from -> from.in.readBoolean(), (flag, out) -> out.writeBoolean((Boolean) flag));
            case DOUBLE -> new Mapping(from -> from.in.readDouble(), (x, out) -> out.writeDouble((Double) x));
            case INT -> new Mapping(from -> from.in.readInt(), (n, out) -> out.writeInt((Integer) n));
            case LONG ->
                type.equals(Instant.class)
                        ? new Mapping(
                                from -> Instant.EPOCH.plus(from.in.readLong(), ChronoUnit.MICROS),
                                (time, out) -> out.writeLong(micros((Instant) time)))
                        : new Mapping(from -> from.in.readLong(), (n, out) -> out.writeLong((Long) n));
            default -> throw new IllegalStateException("no mapping for the field " + field + " of the type " + schema);
        };
    }

    static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    }

    private static Type argument(Type generic, int index) {
        return ((ParameterizedType) generic).getActualTypeArguments()[index];
    }

    private static Mapping list(Schema element, Type type, String field) {
        if (element.getType() == Schema.Type.ARRAY && type.equals(Point.class)) {
            return places();
        }
        Mapping item = of(element, type, field);
        return new Mapping(from -> from.list(field, item), (list, out) -> {
            out.writeArrayStart();
            out.setItemCount(((List<?>) list).size());
            for (Object one : (List<?>) list) {
                out.startItem();
                item.writer.write(one, out);
            }
            out.writeArrayEnd();
        });
    }

    /** A list of points that is written as a ring is. */
    private static Mapping places() {
        return new Mapping(
                from -> {
                    Ring ring = from.ring();
                    return IntStream.range(0, ring.size()).mapToObj(ring::point).toList();
                },
                (list, out) -> write(
                        Ring.of(((List<?>) list)
                                .stream()
                                        .map(Point.class::cast)
                                        .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()))
                                        .toArray()),
                        out));
    }

    private static Mapping map(Mapping item, String field) {
        return new Mapping(from -> from.map(field, item), (map, out) -> {
            out.writeMapStart();
            out.setItemCount(((Map<?, ?>) map).size());
            for (Map.Entry<?, ?> one : ((Map<?, ?>) map).entrySet()) {
                out.startItem();
                out.writeString(one.getKey().toString());
                item.writer.write(one.getValue(), out);
            }
            out.writeMapEnd();
        });
    }

    /** As an enum's constants, as text, or as a boolean that is true for the second symbol. */
    private static Mapping symbols(Schema schema, Class<?> type) {
        List<String> symbols = schema.getEnumSymbols();
        Map<String, Object> values = new HashMap<>();
        if (type == boolean.class) {
            values.putAll(Map.of(symbols.get(0), false, symbols.get(1), true));
        } else {
            Stream.of(type.isEnum() ? type.getEnumConstants() : symbols.toArray())
                    .forEach(value -> values.put(value.toString(), value));
        }
        return new Mapping(
                from -> {
                    String symbol = symbols.get(from.in.readEnum());
                    if (!values.containsKey(symbol)) {
                        throw new IOException("this version does not support its " + schema.getName());
                    }
                    return values.get(symbol);
                },
                (value, out) -> out.writeEnum(
                        value instanceof Boolean second ? (second ? 1 : 0) : schema.getEnumOrdinal(value.toString())));
    }

    private static void write(Ring ring, Encoder out) throws IOException {
        out.writeArrayStart();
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
        out.writeArrayEnd();
    }
}
