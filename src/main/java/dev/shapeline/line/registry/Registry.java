package dev.shapeline.line.registry;

import java.util.Optional;

/** Where schemas get their ids. Both methods may block on the network, and may be called from any thread. */
public interface Registry {
    /**
     * The id to write with.
     *
     * @throws RegistryException when the registry is down, or refuses or lacks the schema
     */
    int id(String subject, String schemaText);

    /**
     * The text of a schema, or nothing when the registry is sure that it has no Avro schema of that id.
     *
     * @throws RegistryException when the registry cannot say
     */
    Optional<String> schema(int id);
}
