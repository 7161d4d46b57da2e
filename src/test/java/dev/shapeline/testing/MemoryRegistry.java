package dev.shapeline.testing;

import dev.shapeline.line.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A registry in a list. */
public final class MemoryRegistry implements Registry {
    private final List<String> schemas = new ArrayList<>();
    private int poison;

    /** Makes the look-up of an id throw, as a bug would. */
    public synchronized void failOn(int id) {
        poison = id;
    }

    @Override
    public synchronized int id(String subject, String schemaText) {
        if (!schemas.contains(schemaText)) {
            schemas.add(schemaText);
        }
        return schemas.indexOf(schemaText) + 1;
    }

    @Override
    public synchronized Optional<String> schema(int id) {
        if (id == poison) {
            throw new IllegalStateException("poison");
        }
        return id <= schemas.size() ? Optional.of(schemas.get(id - 1)) : Optional.empty();
    }
}
