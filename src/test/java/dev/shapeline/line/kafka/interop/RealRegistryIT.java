package dev.shapeline.line.kafka.interop;

import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

@Slow
class RealRegistryIT extends ConfluentProtocol {
    @TempDir
    static Path logs;

    private static @Nullable RealRegistry registry;

    @BeforeEach
    void requirePeers() {
        Python.require();
        RealRegistry.require();
    }

    @AfterAll
    static void stopRegistry() {
        if (registry != null) {
            registry.close();
        }
    }

    private static RealRegistry registry() throws IOException {
        if (registry == null) {
            registry = new RealRegistry(logs);
        }
        return registry;
    }

    @Override
    Settings freshSettings() throws IOException {
        return TestLine.freshSettings()
                .with(Setting.SCHEMA_REGISTRY_URL, registry().url(), "test");
    }

    @Override
    void protect(Python python, String subject) throws IOException {
        Python.succeeds(python.peer("protect", subject));
    }
}
