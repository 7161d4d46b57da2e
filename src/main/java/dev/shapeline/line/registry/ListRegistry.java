package dev.shapeline.line.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A registry in a list, for a line that lives in one process. */
public class ListRegistry implements Registry {
    private final List<String> schemas = new ArrayList<>();

    @Override
    public synchronized int id(String subject, String schemaText) {
        if (!schemas.contains(schemaText)) {
            schemas.add(schemaText);
        }
        return schemas.indexOf(schemaText) + 1;
    }

    @Override
    public synchronized Optional<String> schema(int id) {
        return id >= 1 && id <= schemas.size() ? Optional.of(schemas.get(id - 1)) : Optional.empty();
    }
}
