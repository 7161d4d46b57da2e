package dev.shapeline.line.event;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Typed access to the fields of a generic record. */
record Generic(GenericRecord fields) {
    String string(String name) {
        return fields.get(name).toString();
    }

    @Nullable
    String optionalString(String name) {
        return Objects.toString(fields.get(name), null);
    }

    double number(String name) {
        return (Double) fields.get(name);
    }

    <T> @Nullable T optional(String name, Class<T> type) {
        return type.cast(fields.get(name));
    }

    <T> @Nullable T optionalRecord(String name, Function<Generic, T> mapping) {
        return fields.get(name) instanceof GenericRecord nested ? mapping.apply(new Generic(nested)) : null;
    }

    Generic nested(String name) {
        return new Generic((GenericRecord) fields.get(name));
    }

    <T> List<T> list(String name, Function<Generic, T> mapping) {
        return ((List<?>) fields.get(name))
                .stream()
                        .map(item -> mapping.apply(new Generic((GenericRecord) item)))
                        .toList();
    }

    Map<String, String> attributes() {
        Map<String, String> attributes = new TreeMap<>();
        ((Map<?, ?>) fields.get("attributes"))
                .forEach((key, value) -> attributes.put(key.toString(), value.toString()));
        return attributes;
    }

    Source source() {
        GenericRecord source = nested("source").fields();
        return new Source(
                source.get("topic").toString(), (Integer) source.get("partition"), (Long) source.get("offset"));
    }
}
