package dev.shapeline.support;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Java's records, taken apart. */
public final class Records {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Records() {}

    /** The components of a public record by name, in their order. The map is the caller's to change. */
    public static Map<String, @Nullable Object> components(Record record) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        try {
            for (RecordComponent component : COMPONENTS.get(record.getClass())) {
                values.put(component.getName(), component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return values;
    }

    /** A copy of a public record, with another value for one component. */
    @SuppressWarnings("unchecked") // The copy is of the record's own class.
    public static <R extends Record> R with(R record, String name, Object value) {
        Map<String, @Nullable Object> values = components(record);
        values.put(name, value);
        Class<?>[] types = Stream.of(COMPONENTS.get(record.getClass()))
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        try {
            return (R) record.getClass()
                    .getConstructor(types)
                    .newInstance(values.values().toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
