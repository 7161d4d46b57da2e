package dev.shapeline.testing;

import dev.shapeline.line.registry.ListRegistry;
import java.util.Optional;

/** A registry in a list, which can be made to fail. */
public final class MemoryRegistry extends ListRegistry {
    private int poison;

    /** Makes the look-up of an id throw, as a bug would. */
    public synchronized void failOn(int id) {
        poison = id;
    }

    @Override
    public synchronized Optional<String> schema(int id) {
        if (id == poison) {
            throw new IllegalStateException("poison");
        }
        return super.schema(id);
    }
}
