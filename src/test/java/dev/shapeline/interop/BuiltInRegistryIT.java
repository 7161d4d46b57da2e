package dev.shapeline.interop;

import dev.shapeline.cluster.Settings;
import dev.shapeline.testing.TestLine;
import org.junit.jupiter.api.BeforeEach;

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
