package dev.shapeline.line.plant.opcua;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.shapeline.line.event.Decision;
import dev.shapeline.support.PlainJson;
import dev.shapeline.support.Records;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.milo.opcua.stack.core.NodeIds;
import org.eclipse.milo.opcua.stack.core.types.builtin.DateTime;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.jspecify.annotations.Nullable;

/**
 * A decision as values that a PLC can hold, one for each field of the flat record. A PLC has no null, so what is missing
 * is empty, 0 or false, and a missing measure is NaN: 0 would be a place that a robot could go to.
 */
final class ResultFields {
    private static final Map<Class<?>, NodeId> TYPES = Map.of(
            String.class, NodeIds.String,
            Boolean.class, NodeIds.Boolean,
            Integer.class, NodeIds.Int32,
            Long.class, NodeIds.Int64,
            Double.class, NodeIds.Double);
    private static final Map<Class<?>, Object> MISSING =
            Map.of(String.class, "", Boolean.class, false, Integer.class, 0, Long.class, 0L, Double.class, Double.NaN);
    private static final Set<String> TIMES = Set.of("seenAt", "expiresAt");

    static final List<Field<ResultFields>> ALL = Stream.concat(
                    Stream.of(Decision.class.getRecordComponents()).map(ResultFields::field),
                    Stream.of(
                            Field.<ResultFields>array("MeasureNames", NodeIds.String, ResultFields::measureNames),
                            Field.<ResultFields>array("MeasureValues", NodeIds.Double, ResultFields::measureValues)))
            .toList();

    private final Map<String, @Nullable Object> components;

    /** Null stands for no result. */
    ResultFields(@Nullable Decision decision) {
        components = decision == null ? new HashMap<>() : Records.components(decision);
        if (decision != null) {
            // As in Modbus, a record is the one part of its picture, and a part that has passed has no place.
            components.putIfAbsent("part", 1);
            components.putIfAbsent("parts", 1);
            components.keySet().removeIf(name -> decision.late() && name.startsWith("world"));
        }
    }

    private static Field<ResultFields> field(RecordComponent component) {
        String name = component.getName();
        String path = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        if (TIMES.contains(name)) {
            return Field.of(path, NodeIds.DateTime, result -> result.time(name));
        }
        Class<?> boxed = MethodType.methodType(component.getType()).wrap().returnType();
        Object missing = requireNonNull(MISSING.get(boxed), name);
        return Field.of(path, requireNonNull(TYPES.get(boxed)), result -> result.get(name, missing));
    }

    /** A component of the decision by its name. */
    Object get(String name, Object missing) {
        Object value = components.get(name);
        return value == null ? missing : value;
    }

    DateTime time(String name) {
        return components.get(name) instanceof Long millis
                ? new DateTime(Instant.ofEpochMilli(millis))
                : DateTime.MIN_VALUE;
    }

    private String[] measureNames() {
        return measures().keySet().toArray(String[]::new);
    }

    private Double[] measureValues() {
        return measures().values().stream()
                .map(value -> value == null ? Double.NaN : value)
                .toArray(Double[]::new);
    }

    private Map<String, @Nullable Double> measures() {
        try {
            return PlainJson.MAPPER.readValue(
                    get("measurements", "{}").toString(), new TypeReference<LinkedHashMap<String, Double>>() {});
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
