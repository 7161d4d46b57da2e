package dev.shapeline.line.kafka.interop;

import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import org.junit.jupiter.api.BeforeEach;

@Slow
class BuiltInRegistryIT extends ConfluentProtocol {
    @BeforeEach
    void requirePython() {
        Python.require();
    }

    @Override
    Settings freshSettings() {
        return TestLine.freshSettings();
    }

    @Override
    void protect(Python python, String subject) {
        // Every subject is FULL_TRANSITIVE already.
    }
}
