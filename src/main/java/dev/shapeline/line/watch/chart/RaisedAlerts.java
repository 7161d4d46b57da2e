package dev.shapeline.line.watch.chart;

import dev.shapeline.line.event.Alert;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The alerts that hold for one subject, so that each is raised once and cleared once. Stored. */
final class RaisedAlerts {
    private final Map<String, Alert> raised = new TreeMap<>();

    /** Raises or clears the alert of a name, if that is news. */
    void set(String name, boolean holds, Supplier<Alert> alert, long time, Consumer<Alert> out) {
        if (!holds) {
            clear(name, time, out);
        } else if (!holds(name)) {
            out.accept(raised.computeIfAbsent(name, any -> alert.get()));
        }
    }

    void clear(String name, long time, Consumer<Alert> out) {
        Alert before = raised.remove(name);
        if (before != null) {
            out.accept(before.cleared(Instant.ofEpochMilli(time)));
        }
    }

    boolean isEmpty() {
        return raised.isEmpty();
    }

    boolean holds(String name) {
        return raised.containsKey(name);
    }

    void clearAll(long time, Consumer<Alert> out) {
        List.copyOf(raised.keySet()).forEach(name -> clear(name, time, out));
    }
}
