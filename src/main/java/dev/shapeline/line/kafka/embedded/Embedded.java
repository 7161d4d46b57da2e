package dev.shapeline.line.kafka.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** A broker and a schema registry that keep their data in one folder, which only one process may use at a time. */
public final class Embedded implements AutoCloseable {
    private final FileChannel lock;
    private final EmbeddedRegistry registry;
    private final EmbeddedBroker broker;

    /** Blocks until both serve. A port of 0 takes a free one. On failure nothing is left running. */
    public Embedded(Path folder, String host, int brokerPort, int registryPort) {
        this(folder, host, brokerPort, registryPort, Map.of());
    }

    /** The same, with broker settings that win over ours. */
    public Embedded(Path folder, String host, int brokerPort, int registryPort, Map<String, String> brokerSettings) {
        requireSupported(System.getProperty("os.name"));
        lock = lock(folder);
        EmbeddedRegistry started = null;
        try {
            started = new EmbeddedRegistry(folder.resolve("schemas.json"), host, registryPort);
            broker = new EmbeddedBroker(folder.resolve("kafka").toAbsolutePath(), host, brokerPort, brokerSettings);
            registry = started;
        } catch (RuntimeException e) {
            if (started != null) {
                started.close();
            }
            IOUtils.closeQuietly(lock);
            throw e;
        }
    }

    public String bootstrapServers() {
        return broker.address();
    }

    public String registryUrl() {
        return registry.url();
    }

    /** Kafka renames and deletes files that it has open, which Windows forbids, and then halts (KAFKA-1194). */
    static void requireSupported(String system) {
        if (system.startsWith("Windows")) {
            throw new IllegalStateException("the embedded broker does not run on Windows, where Kafka halts once it has"
                    + " to delete an old file. Run this in WSL 2 with the data on its Linux disk, or in Docker,"
                    + " or run serve with --bootstrap-servers and a broker on Linux");
        }
    }

    private static FileChannel lock(Path folder) {
        if (folder.toAbsolutePath().toString().contains(",")) {
            throw new IllegalArgumentException("Kafka cannot keep data in a path with a comma: " + folder);
        }
        try {
            Files.createDirectories(folder);
            FileChannel file =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw new IllegalStateException(folder + " is in use by another process");
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot keep data in " + folder + ": " + e, e);
        }
    }

    @Override
    public void close() {
        broker.close();
        registry.close();
        IOUtils.closeQuietly(lock);
    }
}
