package dev.shapeline.line.watch.chart;

import dev.shapeline.core.control.DriftChart;
import dev.shapeline.core.control.RejectChart;
import dev.shapeline.line.event.Alert;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The alerts that hold for one subject, so that each is raised once and cleared once. Stored. */
final class RaisedAlerts {
    /**
     * The figure that an alert is about.
     *
     * @param step how far it must move for the alert to be written again: well beyond its noise
     */
    record Level(double value, double step) {
        /** Of how far the values have drifted. */
        private static final double DRIFT_STEP = 0.05;

        /** The latest share of rejects wavers by up to half of this. */
        private static final double REJECT_STEP = 0.16;

        static Level of(DriftChart chart, double leastSpread) {
            return new Level(
                    chart.level(),
                    Math.max(
                            chart.spread(leastSpread),
                            DRIFT_STEP
                                    * Math.abs(chart.level() - chart.baseline().mean())));
        }

        static Level of(RejectChart chart) {
            return new Level(chart.level(), REJECT_STEP);
        }
    }

    private final Map<String, Alert> raised = new TreeMap<>();

    /** The level at which each was last written. */
    private final Map<String, Double> written = new TreeMap<>();

    /** Raises or clears the alert of a name, if that is news. One that holds is written again when its level has moved. */
    void follow(String name, boolean holds, Level level, Supplier<Alert> alert, long time, Consumer<Alert> out) {
        if (!holds) {
            clear(name, time, out);
        } else if (Math.abs(level.value - written.getOrDefault(name, Double.POSITIVE_INFINITY)) >= level.step) {
            written.put(name, level.value);
            out.accept(raised.merge(name, alert.get(), Alert::updated));
        }
    }

    /** Raises an alert that has no level, and does not hold yet. */
    void raise(String name, Alert alert, Consumer<Alert> out) {
        raised.put(name, alert);
        out.accept(alert);
    }

    void clear(String name, long time, Consumer<Alert> out) {
        written.remove(name);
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
