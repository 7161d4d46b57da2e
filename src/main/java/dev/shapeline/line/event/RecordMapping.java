package dev.shapeline.line.event;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Teaching;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Maps a Java record to an Avro record by the names of its components. The schemas are flatter than the records: a
 * component that has no field is a record itself, whose components have them.
 */
final class RecordMapping {
    /** The components whose fields have other names. */
    private static final Map<String, String> FIELD_NAMES =
            Map.of("outline", "points", "grid", "pixelGrid", "rejectFlipped", "flipped");

    /** A contour has no field for what is taught with an entry, and an entry none for its capture. */
    private static final Map<Class<?>, Object> WITHOUT_FIELDS =
            Map.of(Teaching.class, Teaching.NONE, Capture.class, Capture.NONE);

    private final Schema schema;
    private final Mapping[] fields;

    /** What is written for the fields of a component that is null. */
    private final @Nullable Object[] defaults;

    private final Nest whole;

    private RecordMapping(Schema schema, Class<?> type) {
        this.schema = schema;
        fields = new Mapping[schema.getFields().size()];
        defaults = schema.getFields().stream()
                .map(field -> field.hasDefaultValue() ? Codec.PLAIN.getDefaultValue(field) : null)
                .toArray();
        whole = new Nest(type);
        schema.getFields()
                .forEach(field -> requireNonNull(fields[field.pos()], "no component for the field " + field.name()));
    }

    static Mapping of(Schema schema, Class<?> type) {
        RecordMapping mapping = new RecordMapping(schema, type);
        return new Mapping(mapping::read, mapping::write);
    }

    private @Nullable Object read(Decoding from) throws IOException {
        @Nullable Object[] values = new Object[fields.length];
        for (Schema.Field field : from.in instanceof ResolvingDecoder resolving
                ? List.of(resolving.readFieldOrder())
                : schema.getFields()) {
            if (!field.schema().isUnion() || from.present()) {
                values[field.pos()] = fields[field.pos()].reader().read(from);
            }
        }
        try {
            return whole.gather(values);
        } catch (InvocationTargetException refused) {
            throw new IOException(refused.getTargetException().getMessage(), refused);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void write(Object record, Encoder out) throws IOException {
        @Nullable Object[] values = defaults.clone();
        try {
            whole.spread(record, values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        for (Schema.Field field : schema.getFields()) {
            Object value = values[field.pos()];
            if (field.schema().isUnion()) {
                out.writeIndex(value == null ? 0 : 1);
            }
            if (value != null || !field.schema().isUnion()) {
                fields[field.pos()].writer().write(requireNonNull(value, field.name()), out);
            }
        }
    }

    private Schema.@Nullable Field fieldOf(RecordComponent component) {
        Schema.Field same = schema.getField(component.getName());
        return same != null ? same : schema.getField(FIELD_NAMES.getOrDefault(component.getName(), ""));
    }

    /** A component lies in the field at {@code position}, or is spread over several by {@code nest}, or has none. */
    private record Component(
            Method accessor,
            boolean nullable,
            int position,
            @Nullable Nest nest) {}

    /** One Java record, among the fields of the Avro record. */
    private final class Nest {
        private final Constructor<?> constructor;
        private final List<Component> components;

        Nest(Class<?> type) {
            List<RecordComponent> all = List.of(requireNonNull(type.getRecordComponents(), "no field for a " + type));
            components = all.stream().map(this::place).toList();
            try {
                constructor = type.getDeclaredConstructor(
                        all.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }

        private Component place(RecordComponent component) {
            boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            Class<?> type = component.getType();
            Schema.Field field = fieldOf(component);
            if (field == null) {
                boolean absent = WITHOUT_FIELDS.containsKey(type) && fieldOf(type.getRecordComponents()[0]) == null;
                return new Component(component.getAccessor(), nullable, -1, absent ? null : new Nest(type));
            }
            Schema set = field.schema().isUnion() ? field.schema().getTypes().get(1) : field.schema();
            fields[field.pos()] = Mapping.of(set, component.getGenericType(), field.name());
            return new Component(component.getAccessor(), nullable, field.pos(), null);
        }

        /** Null when a component is missing that it cannot do without, as an answer's fit is without a pose. */
        @Nullable
        Object gather(@Nullable Object[] values) throws ReflectiveOperationException {
            @Nullable Object[] arguments = new Object[components.size()];
            for (int i = 0; i < arguments.length; i++) {
                Component one = components.get(i);
                if (one.nest != null) {
                    arguments[i] = one.nest.gather(values);
                } else {
                    arguments[i] =
                            one.position < 0 ? WITHOUT_FIELDS.get(one.accessor.getReturnType()) : values[one.position];
                }
                if (arguments[i] == null && !one.nullable) {
                    return null;
                }
            }
            return constructor.newInstance(arguments);
        }

        void spread(Object record, @Nullable Object[] values) throws ReflectiveOperationException {
            for (Component one : components) {
                Object value = one.accessor.invoke(record);
                if (one.position >= 0) {
                    values[one.position] = value;
                } else if (one.nest != null && value != null) {
                    one.nest.spread(value, values);
                }
            }
        }
    }
}
