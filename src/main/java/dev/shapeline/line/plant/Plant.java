package dev.shapeline.line.plant;

import dev.shapeline.line.Companion;
import dev.shapeline.line.kafka.Settings;
import dev.shapeline.line.sorting.Service;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import java.util.Map;

/** The line's links to the plant. */
public final class Plant implements Companion {
    public Plant(Settings settings, Service service, Access access, Uploads uploads) {}

    @Override
    public Map<String, String> troubles() {
        return Map.of();
    }

    @Override
    public void close() {}
}
