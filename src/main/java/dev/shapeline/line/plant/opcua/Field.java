package dev.shapeline.line.plant.opcua;

import java.util.function.Function;
import org.eclipse.milo.opcua.stack.core.types.builtin.NodeId;
import org.eclipse.milo.opcua.stack.core.types.builtin.Variant;

/**
 * A variable, or a field of an event, and how its value is found.
 *
 * @param path its browse names, with slashes between them
 * @param type the data type of the value, or of each of its elements
 */
record Field<S>(String path, NodeId type, boolean array, Function<S, Object> getter) {
    static <S> Field<S> of(String path, NodeId type, Function<S, Object> getter) {
        return new Field<>(path, type, false, getter);
    }

    static <S> Field<S> array(String path, NodeId type, Function<S, Object> getter) {
        return new Field<>(path, type, true, getter);
    }

    String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    Variant value(S source) {
        return new Variant(getter.apply(source));
    }
}
