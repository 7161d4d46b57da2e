package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Ring;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Maps a schema to a Java record whose components have the names of its fields. For events that are few. */
final class RecordCodec<T extends Record> extends Codec<T> {
    private final Class<T> type;

    RecordCodec(String file, Class<T> type) {
        super(file);
        this.type = type;
    }

    /** A record's components by name, in their order. */
    static Map<String, @Nullable Object> components(Record record) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        try {
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                values.put(component.getName(), component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return values;
    }

    @Override
    Named fields(T event) {
        return named(event);
    }

    private static Named named(Record record) {
        Map<String, @Nullable Object> values = components(record);
        return field -> {
            if (!values.containsKey(field)) {
                throw Fields.unmapped(field);
            }
            Object value = values.get(field);
            return value == null ? null : toAvro(value);
        };
    }

    private static Object toAvro(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(RecordCodec::toAvro).toList();
        }
        return value instanceof Record record ? named(record) : value;
    }

    @Override
    public T read(Decoder in) throws IOException {
        return type.cast(fromAvro(readGeneric(in), type));
    }

    private static Object fromAvro(Object value, Type wanted) {
        if (wanted instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (value instanceof Map<?, ?> map) {
                Map<String, Object> sorted = new TreeMap<>();
                map.forEach((key, item) -> sorted.put(key.toString(), fromAvro(item, arguments[1])));
                return sorted;
            }
            return ((List<?>) value)
                    .stream().map(item -> fromAvro(item, arguments[0])).toList();
        }
        Class<?> plain = (Class<?>) wanted;
        if (plain == Ring.class) {
            return Ring.of(((List<?>) value)
                    .stream()
                            .flatMap(point -> ((List<?>) point).stream())
                            .mapToDouble(Double.class::cast)
                            .toArray());
        }
        if (plain == Instant.class) {
            return Fields.instant((Long) value);
        }
        if (plain.isEnum()) {
            return Stream.of(plain.getEnumConstants())
                    .filter(symbol -> symbol.toString().equals(value.toString()))
                    .findFirst()
                    .orElseThrow();
        }
        if (value instanceof GenericRecord fields) {
            return construct(plain, fields);
        }
        return plain == String.class ? value.toString() : value;
    }

    private static Object construct(Class<?> record, GenericRecord fields) {
        RecordComponent[] components = record.getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            Object value = fields.get(components[i].getName());
            values[i] = value == null ? null : fromAvro(value, components[i].getGenericType());
        }
        try {
            return record.getConstructor(
                            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
