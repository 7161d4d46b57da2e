package dev.shapeline.line.event;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericEnumSymbol;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Finds what an event holds that our schema has no place for, and that Avro's resolution would drop in silence. */
final class NewerContent {
    /** The property by which a writer's schema says that a field has no bearing on any verdict. */
    private static final String HARMLESS = "harmless";

    private NewerContent() {}

    /** Describes the first such thing in a generic datum. A field that holds its default says nothing. */
    static Optional<String> in(@Nullable Object datum, Schema ours, String path) {
        if (datum instanceof GenericRecord record) {
            return branch(ours, Schema.Type.RECORD)
                    .flatMap(known -> record.getSchema().getFields().stream()
                            .flatMap(field -> inField(record.get(field.pos()), field, known, path).stream())
                            .findFirst());
        }
        if (datum instanceof GenericEnumSymbol<?> symbol) {
            return branch(ours, Schema.Type.ENUM)
                    .filter(known -> !known.hasEnumSymbol(symbol.toString()))
                    .map(known -> "the " + path + " " + symbol);
        }
        if (datum instanceof Collection<?> items) {
            return branch(ours, Schema.Type.ARRAY).flatMap(known -> inEach(items, known.getElementType(), path));
        }
        if (datum instanceof Map<?, ?> items) {
            return branch(ours, Schema.Type.MAP).flatMap(known -> inEach(items.values(), known.getValueType(), path));
        }
        return Optional.empty();
    }

    private static Optional<String> inEach(Collection<?> items, Schema ours, String path) {
        return ours.getType() == Schema.Type.DOUBLE
                ? Optional.empty()
                : items.stream().flatMap(item -> in(item, ours, path).stream()).findFirst();
    }

    private static Optional<String> inField(@Nullable Object value, Schema.Field field, Schema ours, String parent) {
        String path = parent.isEmpty() ? field.name() : parent + "." + field.name();
        Schema.Field known = ours.getField(field.name());
        if (known != null) {
            return in(value, known.schema(), path);
        }
        Object standard = field.hasDefaultValue() ? GenericData.get().getDefaultValue(field) : null;
        boolean harmless = Objects.equals(value, standard) || Boolean.TRUE.equals(field.getObjectProp(HARMLESS));
        return harmless ? Optional.empty() : Optional.of("the field " + path);
    }

    /** Where ours has no such type, resolution itself fails. */
    private static Optional<Schema> branch(Schema schema, Schema.Type type) {
        return (schema.isUnion() ? schema.getTypes() : List.of(schema))
                .stream().filter(branch -> branch.getType() == type).findFirst();
    }
}
